import { Effect, Exit, Fiber } from "#test/effect"
import { Lifetime } from "#internal/runtime/Lifetime"

export const MiB = 1024 * 1024

export const range = (count: number) => Array.from({ length: count }, (_, n) => n)

/** Lets every fiber run as far as it can, with no time passing. */
export const settle = Effect.promise(() => new Promise<void>((resolve) => setImmediate(resolve)))

/** Runs an Effect until it has to wait. Its `outcome` never waits, so what should have ended fails a test at once. */
export const started = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  Effect.map(Effect.tap(Effect.forkDetach(effect), settle), (fiber) => ({
    fiber,
    outcome: Effect.map(settle, (): Exit.Exit<A, E> | "waiting" => Fiber.pollUnsafe(fiber) ?? "waiting")
  }))

/** The lifetime of a connection, on the test's clock. */
export const aLifetime = Effect.acquireRelease(Lifetime.make, (lifetime) => lifetime.end())

/** Has a `Position` read one connection, and gives what a subscriber would see: each event's data, and `gap`. */
export const read = (position, events) => {
  const seen = []
  if (position.cursor !== undefined && !position.trusted) seen.push("gap")
  position.connected()
  for (const [id, data] of events) {
    const admitted = position.admit(id, data)
    if (position.doubt) seen.push("gap")
    position.doubt = undefined
    if (!admitted) continue
    seen.push(data)
    position.deliver(id)
  }
  return seen
}
