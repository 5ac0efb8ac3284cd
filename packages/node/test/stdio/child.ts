import { Effect, expect, Stream } from "#test/effect"
import { open } from "../../src/stdio/child.js"
import type { Program, Start } from "../../src/stdio/program.js"

export const limits = { maxMessageSize: 1 << 27, closeTimeout: 20_000 }

export const node = (script: string): Program => ({
  command: process.execPath,
  args: ["-e", script],
  env: {},
  cwd: undefined,
  secrets: [],
  onStderr: undefined
})

export const readsLate = (start: Start) =>
  Effect.gen(function* () {
    const script = `process.stdout.write(Array.from({ length: 4000 }, (_, id) => JSON.stringify({ id, result: "x".repeat(50) })).join("\\n"))`
    const { incoming } = yield* open(start, node(script), limits)
    const ids: Array<number> = []
    const read = (text: string) => (ids.push(JSON.parse(text).id) === 1 ? Effect.sleep(1500) : Effect.void)
    const error = yield* Effect.flip(Stream.runForEach(incoming, read))
    expect(ids).toEqual(Array.from({ length: 4000 }, (_, id) => id))
    expect(error.message).toContain("exited with code 0")
  })
