import { describe, Effect, Exit, expect, Fiber, it, onFork, TestClock } from "#test/effect"
import { type Deadline, unlimited, within } from "#internal/runtime/Deadline"
import { promised } from "#internal/runtime/promised"
import { aLifetime, settle, started } from "./support.js"

const aDeadline = (idle = 100, total = 1_000) =>
  Effect.map(aLifetime, (lifetime) => lifetime.start("The call", { idle, total }))

/** It lasts this much longer, to the millisecond. */
const lasts = (deadline: Deadline, millis: number) =>
  Effect.gen(function* () {
    yield* settle
    yield* TestClock.adjust(millis - 1)
    expect(deadline.failure).toBeUndefined()
    yield* TestClock.adjust(1)
    expect(deadline.failure?._tag).toBe("Timeout")
  })

const timedOut = { _tag: "Timeout", delivery: "unknown" }

describe("a deadline", () => {
  it.scoped("passes after its timeout with no progress, counted from the last progress", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      yield* TestClock.adjust(60)
      expect([deadline.age, deadline.left]).toEqual([60, 40])
      deadline.renew()
      yield* lasts(deadline, 100)
      expect(deadline.failure?.message).toMatch(/^The call got no answer or progress for 100ms\. Raise the timeout/)
      expect(deadline.isSpent).toBe(false)
    })
  )

  it.scoped("passes at its time in all, whatever the progress", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline(100, 150)
      yield* TestClock.adjust(90)
      deadline.renew()
      yield* lasts(deadline, 60)
      expect(deadline.failure?.message).toMatch(/^The call did not end within 150ms in all\. Raise maxTimeout/)
      expect(deadline.isSpent).toBe(true)
    })
  )

  it.scoped("names the timeout where there is only one to raise", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline(100, 100)
      yield* lasts(deadline, 100)
      expect(deadline.failure?.message).toMatch(/Raise the timeout/)
    })
  )

  it.scoped("is not spent if the client closed first", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      deadline.close()
      yield* TestClock.adjust(1_000)
      expect(deadline.failure).toMatchObject({ _tag: "Io", reason: "closed", delivery: "unknown" })
      expect(deadline.isSpent).toBe(false)
    })
  )

  it.scoped("never passes once it is finished", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      deadline.finish()
      yield* TestClock.adjust(1_000)
      expect(deadline.failure).toBeUndefined()
    })
  )

  it.scoped.each([
    { allowance: { idle: 20, total: 1_000 }, left: 20 },
    { allowance: { idle: 500, total: 1_000 }, left: 500 },
    { allowance: { idle: 500, total: 300 }, left: 250 }
  ])("takes $allowance later, with the time in all counted from its start", ({ allowance, left }) =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      yield* TestClock.adjust(50)
      deadline.allow(allowance)
      yield* lasts(deadline, left)
    })
  )

  it.scoped("can be brought forward, and not put back", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      deadline.endBy(30)
      deadline.endBy(60)
      yield* lasts(deadline, 30)
    })
  )
})

describe("a pause", () => {
  it.scoped("gives back the time until the last of the pauses ends, and no more", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      yield* TestClock.adjust(60)
      yield* started(deadline.pausing(Effect.sleep(200)))
      yield* started(deadline.pausing(Effect.sleep(300)))
      yield* lasts(deadline, 340)
    })
  )

  it.scoped("does not stop the time in all", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      deadline.pause()
      yield* lasts(deadline, 1_000)
    })
  )

  it.scoped("gives back, once, what had gone by before it was noticed", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      yield* TestClock.adjust(60)
      deadline.pause(20)
      deadline.pause(50)
      deadline.unpause()
      deadline.unpause()
      yield* lasts(deadline, 60)
    })
  )

  it.scoped("leaves one whole timeout after progress that came during it", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      yield* TestClock.adjust(60)
      deadline.pause()
      yield* TestClock.adjust(200)
      deadline.renew()
      deadline.unpause()
      yield* lasts(deadline, 100)
    })
  )

  it.scoped("for a sign-in holds what has yet to reach the server, and nothing that the server has in hand", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      const start = () => lifetime.start("The call", { idle: 100, total: 1_000 })
      const before = start()
      yield* started(lifetime.askPerson(Effect.sleep(300)))
      const [during, sent] = [start(), start()]
      sent.setAtServer(true)
      yield* lasts(sent, 100)
      yield* TestClock.adjust(200)
      expect([before.left, during.left]).toEqual([100, 100])
    })
  )

  it.scoped("for good leaves no timer to keep the process alive, and wakes no earlier wait", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline(100, Infinity)
      const waiter = yield* started(deadline.wait(() => {}))
      deadline.rest()
      yield* settle
      expect(deadline.lifetime["fibers"].size).toBe(0)
      deadline.close()
      expect(yield* waiter.outcome).toBe("waiting")
    })
  )

  it.scoped("that ends after the operation has sets no timer", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline(100, Infinity)
      deadline.rest()
      deadline.finish()
      deadline.unpause()
      yield* settle
      expect(deadline.lifetime["fibers"].size).toBe(0)
    })
  )
})

describe("a deadline that moves to a connection", () => {
  /** A deadline that is 60 ms old, and a connection that is new. */
  const apart = Effect.gen(function* () {
    const deadline = yield* aDeadline()
    yield* TestClock.adjust(60)
    return { deadline, group: deadline.lifetime, connection: yield* aLifetime }
  })

  it.scoped("keeps its age and the time that it has left", () =>
    Effect.gen(function* () {
      const { connection, deadline } = yield* apart
      deadline.moveTo(connection)
      expect(deadline.age).toBe(60)
      yield* lasts(deadline, 40)
    })
  )

  it.scoped("keeps its pause, and its time in all", () =>
    Effect.gen(function* () {
      const { connection, deadline } = yield* apart
      deadline.pause()
      deadline.moveTo(connection)
      expect(deadline.left).toBe(940)
      yield* TestClock.adjust(200)
      deadline.unpause()
      yield* lasts(deadline, 40)
    })
  )

  it.scoped("ends with that connection, and no longer with the place that it left", () =>
    Effect.gen(function* () {
      const { connection, deadline, group } = yield* apart
      deadline.moveTo(connection)
      yield* group.end()
      expect(deadline.failure).toBeUndefined()
      yield* connection.end()
      expect(deadline.failure?._tag).toBe("Io")
    })
  )

  it.scoped("waits for a sign-in that is under way there", () =>
    Effect.gen(function* () {
      const { connection, deadline } = yield* apart
      yield* started(connection.askPerson(Effect.sleep(300)))
      deadline.moveTo(connection)
      yield* lasts(deadline, 340)
    })
  )

  it.scoped("keeps the failure that it already has", () =>
    Effect.gen(function* () {
      const { connection, deadline } = yield* apart
      yield* lasts(deadline, 40)
      deadline.moveTo(connection)
      yield* connection.end()
      expect(deadline.failure?._tag).toBe("Timeout")
    })
  )

  it.scoped("is still waited for by a closing client, if it was there already", () =>
    Effect.gen(function* () {
      const lifetime = yield* aLifetime
      const deadline = lifetime.start("Cancelling", unlimited, true)
      const closing = yield* started(lifetime.close(2_000))
      deadline.moveTo(lifetime)
      expect(yield* closing.outcome).toBe("waiting")
      deadline.finish()
      expect(yield* closing.outcome).toEqual(Exit.void)
    })
  )
})

describe("a deadline's connection", () => {
  it.scoped("is freed once: by the next one, on request, or when the time is up, unless it was handed on", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      const freed: Array<string> = []
      const own = (name: string) => deadline.own({ abort: () => freed.push(name) })
      own("replaced")
      own("let go")
      deadline.free()
      own("handed on")
      deadline.disown()
      own("last")
      expect(freed).toEqual(["replaced", "let go"])
      yield* lasts(deadline, 100)
      expect(freed).toEqual(["replaced", "let go", "last"])
    })
  )
})

describe("a wait on a deadline", () => {
  it.scoped("fails as unknown when its connection is cut, and the time goes on", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      let isFreed = false
      deadline.own({ abort: () => (isFreed = true) })
      const waiting = yield* Effect.forkChild(deadline.wait(() => {}))
      yield* settle
      deadline.cut("Gone.")
      expect([Exit.errorOf(yield* Fiber.await(waiting)), isFreed]).toMatchObject([
        { _tag: "Io", delivery: "unknown" },
        true
      ])
      yield* lasts(deadline, 100)
    })
  )

  const waits: Record<string, (deadline: Deadline, value: Promise<string>) => Effect.Effect<unknown, unknown>> = {
    "a callback": (deadline, value) => deadline.wait((resume) => void value.then((one) => resume(Effect.succeed(one)))),
    "a Promise": (deadline, value) => deadline.guard(promised(value.then(Exit.succeed))),
    "an Effect": (deadline, value) => deadline.guard(Effect.promise(() => value)),
    "a fiber": (deadline, value) => deadline.outcomeOf(Effect.runFork(Effect.promise(() => value)))
  }

  it.scoped.each(Object.keys(waits))("for %s gives its value, or fails when the time is up or was already", (name) =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      const wait = (value = new Promise<string>(() => {})) => started(waits[name]!(deadline, value))
      expect(yield* (yield* wait(Promise.resolve("done"))).outcome).toEqual(Exit.succeed("done"))
      const waiter = yield* wait()
      yield* lasts(deadline, 100)
      expect(Exit.errorOf(yield* waiter.outcome)).toMatchObject(timedOut)
      expect(Exit.errorOf(yield* (yield* wait()).outcome)).toMatchObject(timedOut)
    })
  )

  it.scoped("ends all that it guards, and their work with them", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      let stopped = 0
      const work = Effect.onInterrupt(Effect.never, () => Effect.sync(() => stopped++))
      const waiters = [yield* started(deadline.guard(work)), yield* started(deadline.guard(work))]
      yield* lasts(deadline, 100)
      for (const waiter of waiters) expect(Exit.errorOf(yield* waiter.outcome)).toMatchObject(timedOut)
      expect(stopped).toBe(2)
    })
  )

  it.scoped("keeps no hold on a wait that is over", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      yield* started(deadline.guard(Effect.yieldNow))
      expect(deadline["guards"]?.size).toBe(0)
      yield* Fiber.interrupt((yield* started(deadline.wait(() => {}))).fiber)
      deadline.finish()
      expect(deadline["waiting"]).toBeUndefined()
    })
  )

  it.scoped("takes no fiber for a Promise, and keeps an outcome that is at hand even after the time is up", () =>
    Effect.gen(function* () {
      const deadline = yield* aDeadline()
      const forked = []
      yield* started(onFork(deadline.guard(promised(new Promise(() => {}))), (fiber) => forked.push(fiber)))
      expect(forked).toHaveLength(0)
      yield* started(onFork(deadline.guard(Effect.never), (fiber) => forked.push(fiber)))
      expect(forked).toHaveLength(1)
      yield* lasts(deadline, 100)
      expect(yield* Effect.exit(deadline.guard(Effect.succeed("done")))).toEqual(Exit.succeed("done"))
    })
  )

  it.scoped("sleeps for as long as it is asked, and not at all for no time", () =>
    Effect.gen(function* () {
      const deadline = (yield* aLifetime).start("The call", within(100))
      expect(Effect.runSyncExit(deadline.sleep(0))).toEqual(Exit.void)
      const sleeper = yield* started(deadline.sleep(50))
      yield* TestClock.adjust(49)
      expect(yield* sleeper.outcome).toBe("waiting")
      yield* TestClock.adjust(1)
      expect(yield* sleeper.outcome).toEqual(Exit.void)
    })
  )
})
