import { Effect, Exit, expect, it, Latch, Queue, Scope, Stream } from "#test/effect"
import { open } from "../../src/stdio/child.js"
import type { Child } from "../../src/stdio/program.js"
import { start } from "../../src/stdio/spawn.js"
import { limits, node, readsLate } from "./child.js"

it.scopedLive("a reader that returns long after the exit gets every message, and then the exit", () => readsLate(start))

/** A child that notes what is done to it, and exits at the first of those steps. */
const pretend = (stdout: Stream.Stream<Uint8Array> = Stream.empty) => {
  const steps: Array<string> = []
  const exited = Latch.makeUnsafe()
  const step = (name: string) => Effect.suspend(() => (steps.push(name), exited.open))
  const child: Child = {
    feed: (input) => Effect.andThen(Effect.ignore(Queue.take(input)), step("eof")),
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
