// The order that the source counts on, which both Effects must keep.
import {
  Context,
  Deferred,
  describe,
  Effect,
  Exit,
  expect,
  Fiber,
  it,
  Latch,
  Layer,
  Runtime,
  Schedule,
  spaced
} from "#test/effect"

const settle = Effect.promise(() => new Promise((resolve) => setImmediate(resolve)))

/** Has a fiber wait, and wakes it from outside any fiber. Gives the order in which the two went on. */
const order = async (wait, wake) => {
  const log = []
  const fiber = Effect.runFork(Effect.onExit(wait, () => Effect.sync(() => log.push("fiber"))))
  await Effect.runPromise(settle)
  wake(fiber)
  log.push("waker")
  await Effect.runPromise(Fiber.await(fiber))
  return log
}

describe("a fiber goes on in a later turn than", () => {
  const wakerFirst = ["waker", "fiber"]

  it("the resuming of its callback", async () => {
    let resume
    const wait = Effect.callback((given) => void (resume = given))
    expect(await order(wait, () => resume(Effect.void))).toEqual(wakerFirst)
  })

  it("Latch.openUnsafe", async () => {
    const latch = Latch.makeUnsafe(false)
    expect(await order(latch.await, () => Latch.openUnsafe(latch))).toEqual(wakerFirst)
  })

  it.each([Exit.void, Exit.fail("no")])("Deferred.doneUnsafe with a $_tag", async (exit) => {
    const deferred = Deferred.makeUnsafe()
    expect(await order(Deferred.await(deferred), () => Deferred.doneUnsafe(deferred, exit))).toEqual(wakerFirst)
  })

  it("Fiber.interruptUnsafe", async () => {
    expect(await order(Effect.never, Fiber.interruptUnsafe)).toEqual(wakerFirst)
  })
})

it("the first resuming of a callback counts", async () => {
  const twice = Effect.callback((resume) => void setImmediate(() => [1, 2].forEach((n) => resume(Effect.succeed(n)))))
  expect(await Effect.runPromise(twice)).toBe(1)
})

it.live("a fiber that yields for ever leaves timers their turn", () =>
  Effect.gen(function* () {
    let hasRung = false
    setTimeout(() => (hasRung = true), 1)
    for (let turns = 0; !hasRung && turns < 1_000_000; turns++) yield* Effect.yieldNow
    expect(hasRung).toBe(true)
  })
)

describe.each(["forkChild", "forkDetach"])("%s", (name) => {
  it.live("starts its fiber in a later turn", () =>
    Effect.gen(function* () {
      const log = []
      const fiber = yield* Effect[name](Effect.sync(() => log.push("child")))
      log.push("parent")
      yield* Fiber.join(fiber)
      expect(log).toEqual(["parent", "child"])
    })
  )

  it.live("gives a fiber that can be interrupted, though its parent cannot", () =>
    Effect.gen(function* () {
      const fiber = yield* Effect.uninterruptible(Effect[name](Effect.sleep(1_000)))
      yield* Effect.andThen(settle, Fiber.interrupt(fiber))
      expect(Exit.hasInterrupts(Fiber.pollUnsafe(fiber))).toBe(true)
    })
  )
})

it.live("Runtime.runFork starts at once, and can be interrupted wherever its runtime was taken", () =>
  Effect.gen(function* () {
    let hasStarted = false
    const work = Effect.suspend(() => ((hasStarted = true), Effect.sleep(1_000)))
    const fiber = Runtime.runFork(yield* Effect.uninterruptible(Runtime.current), work)
    expect(hasStarted).toBe(true)
    yield* Fiber.interrupt(fiber)
    expect(Exit.hasInterrupts(Fiber.pollUnsafe(fiber))).toBe(true)
  })
)

describe("Schedule.steps", () => {
  const waitsOf = (schedule, count) =>
    Effect.flatMap(Schedule.steps(schedule), (step) =>
      Effect.forEach(Array.from({ length: count }), (_, n) => step(n * 1_000, undefined))
    )

  it.effect("gives each wait without sleeping, then the end, and begins afresh each time", () =>
    Effect.gen(function* () {
      const schedule = spaced(2, 100)
      expect(yield* waitsOf(schedule, 3)).toEqual([100, 100, undefined])
      expect(yield* waitsOf(schedule, 1)).toEqual([100])
      expect(yield* waitsOf(Schedule.exponential(10), 3)).toEqual([10, 20, 40])
    })
  )

  it.effect("counts jitteredDelays from 0", () =>
    Effect.gen(function* () {
      const waits = yield* waitsOf(
        Schedule.jitteredDelays(2, (count) => 100 * 10 ** count),
        3
      )
      expect(waits.map((wait) => wait && Math.round(Math.log10(wait)))).toEqual([2, 3, undefined])
    })
  )
})

it.scoped("what Context.without leaves has none of those services, and shares no memoized Layer", () => {
  const Count = Context.Service("test/Count")
  let builds = 0
  const layer = Layer.sync(Count, () => ++builds)
  const inner = Effect.all([Effect.serviceOption(Count), Effect.provide(Count, layer)])
  return Effect.updateContext(inner, (context) => Context.without(context, Count)).pipe(
    Effect.map((found) => expect(found).toMatchObject([{ _tag: "None" }, 2])),
    Effect.provide(layer)
  )
})
