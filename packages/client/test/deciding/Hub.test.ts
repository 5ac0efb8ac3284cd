import { describe, Effect, Exit, expect, it, Scope, Stream } from "#test/effect"
import { forwarding, Hub } from "#internal/listener/Hub"
import { Feed } from "#internal/runtime/Feed"
import { MiB, started } from "./support.js"

/** A hub of two servers. An item's first letter names its server. */
const aHub = () =>
  new Hub<string>({
    of: (item) => item[0]!,
    mark: ({ params }, origin) => `${origin}: ${params.final ? "final gap" : "gap"}`,
    all: () => ["a", "b"]
  })

const items = (entries: Array<{ item: string }>) => entries.map(({ item }) => item)

/** A feed is full at 16 MiB. */
const holding = (mebibytes: number) => {
  const feed = new Feed<string>()
  feed.push("old", mebibytes * MiB)
  return feed
}

/** A subscription, the way to leave it, and all that its stream gives if that has ended. */
const join = (hub: Hub<string>) =>
  Effect.gen(function* () {
    const scope = yield* Scope.make()
    const stream = yield* Scope.provide(hub.subscribe, scope)
    const all = Effect.map(Stream.runCollect(stream), (chunk) => [...chunk])
    return { leave: Scope.close(scope, Exit.void), read: Effect.flatMap(started(all), ({ outcome }) => outcome) }
  })

describe("a hub", () => {
  it("gives each item and each gap to every subscriber, and parks none of them", () => {
    const hub = aHub()
    expect(hub.hasSubscribers).toBe(false)
    const feeds = [hub.attach(new Feed<string>()), hub.attach(new Feed<string>())]
    expect(hub.hasSubscribers).toBe(true)
    hub.publish("a1", 1)
    hub.lose({ _tag: "SessionReplaced" }, "b")
    for (const feed of feeds) expect(items(feed.clear())).toEqual(["a1", "b: gap"])
    expect(hub.takeParked()).toEqual([])
  })

  it("shows each item to an observer once, until it stops", () => {
    const hub = aHub()
    const seen: Array<string> = []
    const stop = hub.observe((item) => seen.push(`first ${item}`))
    hub.observe((item) => seen.push(`second ${item}`))
    hub.inform("a1")
    hub.publish("a1", 1, true)
    stop()
    hub.publish("a2", 1)
    expect(seen).toEqual(["first a1", "second a1", "second a2"])
  })

  it("has the producer wait for the fullest subscriber, once that is full", () => {
    const hub = aHub()
    expect(hub.publish("a0", 0)).toBeUndefined()
    const feeds = [1, 14, 2].map((mebibytes) => hub.attach(holding(mebibytes)))
    expect(hub.publish("a1", MiB)).toBeUndefined()
    expect(hub.publish("a2", MiB)).toBe(feeds[1])
  })

  it.each([
    [8, ["old"]],
    [9, ["old", "a: final gap", "b: final gap"]]
  ])("ends with a gap for each server only if a reader is more than half full: %i MiB", (mebibytes, expected) => {
    const hub = aHub()
    const feed = hub.attach(holding(mebibytes))
    hub.end()
    expect(items(feed.clear())).toEqual(expected)
  })

  it.effect("ends every stream with itself, after what is unread, and at once for a later subscriber", () =>
    Effect.gen(function* () {
      const hub = aHub()
      const early = yield* join(hub)
      hub.publish("a1", 1)
      hub.end()
      yield* early.leave
      expect(yield* early.read).toEqual(Exit.succeed(["a1"]))
      expect(yield* (yield* join(hub)).read).toEqual(Exit.succeed([]))
    })
  )

  it.effect("ends the stream of a subscriber that is still reading", () =>
    Effect.gen(function* () {
      const hub = aHub()
      const reader = yield* join(hub)
      hub.end()
      expect(yield* reader.read).toEqual(Exit.succeed([]))
    })
  )
})

describe("what nobody is there to read", () => {
  it("goes to the first subscriber alone, with a gap for what did not fit", () => {
    const hub = aHub()
    for (const item of ["a1", "b1", "b2"]) hub.publish(item, 8 * MiB)
    expect(items(hub.attach(new Feed<string>()).clear())).toEqual(["a: gap", "b1", "b2"])
    expect(items(hub.attach(new Feed<string>()).clear())).toEqual([])
  })

  it.effect("includes what the last subscriber left unread, and not what an earlier one did", () =>
    Effect.gen(function* () {
      const hub = aHub()
      const [first, last] = [yield* join(hub), yield* join(hub)]
      hub.publish("a1", 1)
      yield* first.leave
      expect(hub.takeParked()).toEqual([])
      hub.publish("a2", 1)
      yield* last.leave
      hub.publish("a3", 1)
      expect(items(hub.takeParked())).toEqual(["a1", "a2", "a3"])
    })
  )

  it.effect("wakes all who wait for it, each time", () =>
    Effect.gen(function* () {
      const hub = aHub()
      for (const item of ["a1", "a2"]) {
        const waiters = [yield* started(hub.waitParked()), yield* started(hub.waitParked())]
        for (const waiter of waiters) expect(yield* waiter.outcome).toBe("waiting")
        hub.publish(item, 1)
        for (const waiter of waiters) expect(yield* waiter.outcome).toEqual(Exit.void)
        expect(items(hub.takeParked())).toEqual([item])
      }
    })
  )

  it.effect("is not waited for if it is there, or if the hub has ended", () =>
    Effect.gen(function* () {
      const [stocked, ended, ending] = [aHub(), aHub(), aHub()]
      stocked.publish("a1", 1)
      ended.end()
      const waiter = yield* started(ending.waitParked())
      ending.end()
      expect(yield* waiter.outcome).toEqual(Exit.void)
      ending.takeParked()
      for (const hub of [stocked, ended, ending])
        expect(yield* (yield* started(hub.waitParked())).outcome).toEqual(Exit.void)
    })
  )
})

describe("a subscriber that forwards", () => {
  it("is as far behind as the feed behind it", () => {
    let behind: Feed<string> | undefined = undefined
    const subscriber = forwarding<string>(
      () => {},
      () => behind
    )
    const woken: Array<string> = []
    subscriber.onRoom(() => woken.push("with no feed"))
    expect([subscriber.load, subscriber.overflows]).toEqual([0, false])
    behind = holding(16)
    expect([subscriber.load, subscriber.overflows]).toEqual([1, false])
    behind = holding(32)
    expect([subscriber.load, subscriber.overflows]).toEqual([2, true])
    subscriber.onRoom(() => woken.push("with room"))
    expect(woken).toEqual(["with no feed"])
    behind.shift()
    expect(woken).toEqual(["with no feed", "with room"])
  })
})
