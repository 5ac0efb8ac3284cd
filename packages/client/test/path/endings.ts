import { Cause, Effect, Exit, Fiber } from "#test/effect"
import { pass } from "../features/script.js"

export const interrupted = { _tag: "Interrupted" }

const outcomeOf = (exit) =>
  Exit.match(exit, {
    onSuccess: (value) => value,
    onFailure: (cause) => (Cause.hasInterruptsOnly(cause) ? interrupted : Cause.squash(cause))
  })

/** Does something to a call, and gives its outcome. Both must be over within `millis`. */
export const ending = (act, millis) => (call) =>
  Effect.gen(function* () {
    const acting = yield* Effect.forkChild(act(call))
    yield* pass(millis, 250)
    const exit = Fiber.pollUnsafe(call.fiber)
    return exit && Fiber.pollUnsafe(acting) ? outcomeOf(exit) : { _tag: exit ? "StillActing" : "StillWaiting" }
  })

const failing = (error) => (delivery?) => (delivery ? { ...error, delivery } : error)

export const closed = failing({ _tag: "Io", reason: "closed" })

/** The ways to end a call that has these `options`. `failure` is what it then gives. */
export const endings = [
  { name: "an interruption", end: ending(({ fiber }) => Fiber.interrupt(fiber), 500), failure: () => interrupted },
  {
    name: "maxTimeout",
    options: { maxTimeout: 1_000 },
    end: ending(() => Effect.void, 1_500),
    failure: failing({ _tag: "Timeout" })
  },
  { name: "closing", end: ending(({ close }) => close, 3_000), failure: closed }
]
