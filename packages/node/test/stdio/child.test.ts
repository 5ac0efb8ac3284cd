import * as CommandExecutor from "@effect/platform/CommandExecutor"
import * as NodeContext from "@effect/platform-node/NodeContext"
import { describe, Effect, Exit, expect, it, Latch, Scope, Sink, Stream } from "#test/effect"
import * as McpClient from "effect-mcp-client/McpClient"
import * as StdioTransport from "effect-mcp-client/StdioTransport"
import { open } from "../../src/stdio/child.js"
import { startWith } from "../../src/stdio/executor.js"
import type { Child, Program } from "../../src/stdio/program.js"
import { start } from "../../src/stdio/spawn.js"

const limits = { maxMessageSize: 1 << 27, closeTimeout: 20_000 }
const node = (script: string): Program => ({
  command: process.execPath,
  args: ["-e", script],
  env: {},
  cwd: undefined,
  secrets: [],
  onStderr: undefined
})

describe.concurrent.each([
  ["by itself", Effect.succeed(start)],
  ["with a CommandExecutor", Effect.map(CommandExecutor.CommandExecutor, startWith)]
])("%s", (_, starter) => {
  it.scopedLive("a reader that returns long after the exit gets every message, and then the exit", () =>
    Effect.gen(function* () {
      const script = `process.stdout.write(Array.from({ length: 4000 }, (_, id) => JSON.stringify({ id, result: "x".repeat(50) })).join("\\n"))`
      const { incoming } = yield* open(yield* starter, node(script), limits)
      const ids: Array<number> = []
      const read = (text: string) => (ids.push(JSON.parse(text).id) === 1 ? Effect.sleep(1500) : Effect.void)
      const error = yield* Effect.flip(Stream.runForEach(incoming, read))
      expect(ids).toEqual(Array.from({ length: 4000 }, (_, id) => id))
      expect(error.message).toContain("exited with code 0")
    }).pipe(Effect.provide(NodeContext.layer))
  )
})

/** A child that notes what is done to it, and exits at the first of those steps. */
const pretend = (stdout: Stream.Stream<Uint8Array> = Stream.empty) => {
  const steps: Array<string> = []
  const exited = Latch.makeUnsafe()
  const step = (name: string) => Effect.suspend(() => (steps.push(name), exited.open))
  const child: Child = {
    feed: (input) => Effect.andThen(input.await, step("eof")),
    stdout: (use) =>
      Effect.andThen(
        Stream.runForEach(
          Stream.takeWhile(stdout, () => steps.length === 0),
          use
        ),
        exited.await
      ),
    stderr: () => exited.await,
    fate: Effect.as(exited.await, "exited with code 0"),
    kill: step
  }
  return { steps, opened: open(() => Effect.succeed(child), node(""), limits) }
}

it.live.each([
  { exit: Exit.void, first: "eof" },
  { exit: Effect.runSyncExit(Effect.interrupt), first: "eof" },
  { exit: Exit.fail("wedged"), first: "SIGTERM" }
])("closing with $exit._tag begins with $first", ({ exit, first }) =>
  Effect.gen(function* () {
    const [{ opened, steps }, scope] = [pretend(), yield* Scope.make()]
    yield* Scope.provide(opened, scope)
    yield* Scope.close(scope, exit)
    expect(steps).toEqual([first])
  })
)

it.scopedLive("takes few bytes from a child while the reader is stuck", () =>
  Effect.gen(function* () {
    const line = Buffer.from(`{"id":1,"result":"${"x".repeat(1 << 20)}"}\n`)
    let lines = 0
    const { incoming } = yield* pretend(Stream.fromEffectRepeat(Effect.sync(() => (lines++, line)))).opened
    yield* Effect.timeoutOption(
      Stream.runForEach(incoming, () => Effect.never),
      200
    )
    expect(lines).toBeGreaterThan(0)
    expect(lines).toBeLessThanOrEqual(3)
  })
)

it.scopedLive("starts the server with a test double of the executor", () =>
  Effect.gen(function* () {
    const double = {
      pid: 1,
      exitCode: Effect.succeed(42),
      kill: () => Effect.void,
      stdin: Sink.drain,
      stdout: Stream.empty,
      stderr: Stream.make(Buffer.from("only pretending"))
    } as unknown as CommandExecutor.Process
    const error = yield* McpClient.makeTransport().pipe(
      Effect.provide(StdioTransport.layer({ command: "no-such-mcp-server", onStderr: () => Effect.void })),
      Effect.provideService(
        CommandExecutor.CommandExecutor,
        CommandExecutor.makeExecutor(() => Effect.succeed(double))
      ),
      Effect.flip
    )
    expect(error.message).toMatch(/exited with code 42.*only pretending/s)
  })
)
