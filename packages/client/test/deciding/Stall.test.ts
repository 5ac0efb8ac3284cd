import { describe, Effect, Exit, expect, it, TestClock } from "#test/effect"
import { Feed } from "#internal/runtime/Feed"
import { Stall } from "#internal/runtime/Stall"
import { aLifetime, MiB, range, settle, started } from "./support.js"

/** A call with 100 ms left, behind a reader that has this many MiB to read. A feed is full at 16, and overflows at 32. */
const behind = (mebibytes: number) =>
  Effect.gen(function* () {
    const lifetime = yield* aLifetime
    const feed = new Feed<number>()
    for (const n of range(mebibytes)) feed.push(n, MiB)
    const stall = new Stall(lifetime, feed)
    const deadline = lifetime.start("The call", { idle: 100, total: Infinity })
    stall.add(deadline)
    yield* settle
    return { deadline, feed, lifetime, stall }
  })

describe("a wait for a slow reader", () => {
  it.scoped("costs a call none of its time, and leaves no timer", () =>
    Effect.gen(function* () {
      const { deadline, feed, lifetime, stall } = yield* behind(16)
      yield* TestClock.adjust(5_000)
      feed.clear()
      expect([stall.isOver, deadline.left]).toEqual([true, 100])
      deadline.finish()
      expect(lifetime["deadlines"].size).toBe(0)
    })
  )

  it.scoped("ends after the first minute in which the reader takes nothing, and then pauses no call", () =>
    Effect.gen(function* () {
      const { deadline, feed, lifetime, stall } = yield* behind(16)
      feed.shift()
      yield* TestClock.adjust(119_999)
      expect(stall.isOver).toBe(false)
      yield* TestClock.adjust(1)
      const later = lifetime.start("A later call", { idle: 100, total: Infinity })
      stall.add(later)
      expect([stall.isOver, deadline.left, later.left]).toEqual([true, 100, 100])
    })
  )

  it.scoped("holds a reply back only while the reader's queue overflows", () =>
    Effect.gen(function* () {
      const full = yield* behind(16)
      expect(yield* (yield* started(full.stall.overflow(full.deadline))).outcome).toEqual(Exit.void)
      const { deadline, feed, stall } = yield* behind(32)
      const [early, late] = [stall.overflow(deadline), stall.overflow(deadline)]
      const reply = yield* started(early)
      expect(yield* reply.outcome).toBe("waiting")
      feed.clear()
      expect([yield* reply.outcome, yield* (yield* started(late)).outcome]).toEqual([Exit.void, Exit.void])
    })
  )

  it.scoped("loses no reply to a deadline that ends meanwhile", () =>
    Effect.gen(function* () {
      const { deadline, stall } = yield* behind(32)
      const reply = yield* started(stall.overflow(deadline))
      deadline.close()
      expect(yield* reply.outcome).toEqual(Exit.void)
    })
  )
})
