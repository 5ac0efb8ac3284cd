import { Context, describe, Effect, Exit, expect, Fiber, it, Runtime, TestClock } from "#test/effect"
import { unlimited, within } from "#internal/runtime/Deadline"
import { aLifetime, settle, started } from "./support.js"

describe("a lifetime's alarm", () => {
  it.scoped("ends each deadline at its own time, in whatever order they were started", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      const rung: Array<number> = []
      for (const millis of [300, 100, 200]) lifetime.timer(millis, () => rung.push(lifetime.now()))
      lifetime.timer(150, () => rung.push(-1)).finish()
      yield* settle
      yield* TestClock.adjust(1_000)
      expect(rung).toEqual([100, 200, 300])
    })
  )

  it.scoped("is one fiber, which a deadline that is no earlier does not replace", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      for (const millis of [300, 100]) lifetime.start("A call", within(millis))
      yield* settle
      const [alarm, ...others] = lifetime["fibers"]
      for (const millis of [100, 200]) lifetime.start("A call", within(millis))
      yield* settle
      expect([others.length, lifetime["fibers"].size, alarm && Fiber.pollUnsafe(alarm)]).toEqual([0, 1, undefined])
    })
  )

  it.scoped("is put away when nothing is due, and set again for the next deadline", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      yield* lifetime.run("A call", within(100), () => Effect.void)
      lifetime.sweep()
      yield* settle
      expect(lifetime["fibers"].size).toBe(0)
      const next = lifetime.start("A call", within(200))
      yield* settle
      yield* TestClock.adjust(200)
      expect(next.failure?._tag).toBe("Timeout")
    })
  )

  it.scoped("gives back the time of a sign-in", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      const deadline = lifetime.start("A call", { idle: 100, total: 1_000 })
      yield* started(lifetime.askPerson(Effect.sleep(300)))
      yield* TestClock.adjust(399)
      expect(deadline.failure).toBeUndefined()
      yield* TestClock.adjust(1)
      expect(deadline.failure?._tag).toBe("Timeout")
    })
  )
})

describe("a lifetime's work", () => {
  it.scoped("runs with its caller's services, if it has a caller", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      const User = Context.Service<string>("User")
      const caller = yield* Effect.promise(
        () =>
          new Promise<Runtime.FiberContext>((tell) =>
            Effect.runFork(
              Effect.provideService(
                Runtime.withFiberContext((own) => (tell(own), Effect.never)),
                User,
                "ann"
              )
            )
          )
      )
      const user = (as?: typeof caller) => Fiber.join(lifetime.fork(Effect.serviceOption(User), as))
      expect([yield* user(caller), yield* user()]).toMatchObject([{ value: "ann" }, { _tag: "None" }])
    })
  )

  it.scoped("can be put off to a later turn", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      ;(yield* aLifetime).soon(() => log.push("later"))
      log.push("now")
      yield* settle
      expect(log).toEqual(["now", "later"])
    })
  )
})

describe("a lifetime that closes", () => {
  it.scoped("fails every operation at once, old or new, and rings no timer", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      const rung: Array<string> = []
      lifetime.timer(100, () => rung.push("rung"))
      const running = yield* started(
        Effect.flip(lifetime.run("A call", unlimited, (deadline) => deadline.wait(() => {}))).pipe(
          Effect.map(({ _tag }) => _tag)
        )
      )
      expect(yield* (yield* started(lifetime.close(2_000))).outcome).toEqual(Exit.void)
      expect(yield* running.outcome).toEqual(Exit.succeed("Io"))
      expect([lifetime.start("A call", unlimited).failure?._tag, rung]).toEqual(["Io", []])
    })
  )

  it.scoped("waits for every parting operation, but no longer than its grace", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      const quick = lifetime.start("Cancelling", unlimited, true)
      const closed = lifetime.close(2_000)
      const slow = lifetime.start("Cancelling", unlimited, true)
      const closing = yield* started(closed)
      expect(quick.failure).toBeUndefined()
      quick.finish()
      yield* TestClock.adjust(1_999)
      expect(yield* closing.outcome).toBe("waiting")
      yield* TestClock.adjust(1)
      expect([yield* closing.outcome, slow.failure?._tag]).toEqual([Exit.void, "Timeout"])
    })
  )

  it.scoped("leaves nothing running once it has ended, and starts nothing", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      const part = () => lifetime.start("Cancelling", unlimited, true)
      const [deadline, fiber] = [part(), lifetime.fork(Effect.never)]
      expect(lifetime.watches(deadline)).toBe(true)
      yield* lifetime.end()
      expect([lifetime.closed, lifetime.watches(deadline)]).toEqual([true, false])
      expect([deadline, part()].map(({ failure }) => failure?._tag)).toEqual(["Io", "Io"])
      for (const one of [fiber, lifetime.fork(Effect.void)])
        expect(Exit.hasInterrupts(Fiber.pollUnsafe(one) ?? Exit.void)).toBe(true)
    })
  )
})
