import { betweenSteps, describe, Effect, Exit, expect, it, Option, Stream } from "#test/effect"
import { vi } from "vitest"
import { Feed, roomIn } from "#internal/runtime/Feed"
import { MiB, range, started } from "./support.js"

const filled = (count: number, feed = new Feed<unknown>()) => {
  for (const n of range(count)) feed.push(n, 0)
  return feed
}
const dropping = (capacity?: number) =>
  new Feed<unknown>({ originOf: (item) => String(item)[0]!, gap: (origin, dropped) => ({ origin, dropped }) }, capacity)
const items = (feed: Feed<unknown>) => feed.clear().map(({ item }) => item)

describe("reading a feed", () => {
  it("gives every item once and in order, however far behind the reader stays", () => {
    const feed = filled(10)
    const seen = range(5_000).map((n) => (feed.push(n + 10, 1), feed.shift()?.item))
    expect([...seen, ...items(feed)].join()).toBe(range(5_010).join())
    expect([feed.size, feed.shift()]).toEqual([0, undefined])
  })

  it("keeps no hold on what has been read, nor a slot for each of those", () => {
    const feed = filled(3)
    feed.shift()
    expect(feed["entries"].filter(Boolean)).toHaveLength(2)
    for (const n of range(10_000)) {
      feed.push(n, 0)
      feed.shift()
    }
    expect(feed["entries"].length).toBeLessThan(5_000)
    feed.clear()
    expect(feed["entries"]).toHaveLength(0)
  })

  it("does not copy a backlog for each item that is read", () => {
    const feed = filled(1_024)
    const copies = new Set(range(1_000).map(() => (feed.shift(), feed["entries"])))
    expect(copies.size).toBeLessThan(10)
  })

  it.effect("wakes a waiting reader with the next item", () =>
    Effect.gen(function* () {
      const feed = new Feed<string>()
      const reader = yield* started(feed.take())
      expect(yield* reader.outcome).toBe("waiting")
      feed.push("a", 1)
      expect(yield* reader.outcome).toEqual(Exit.succeed("a"))
    })
  )

  it.effect("wakes a waiting reader at the end", () =>
    Effect.gen(function* () {
      const feed = new Feed<string>()
      const reader = yield* started(feed.take())
      feed.end()
      expect(yield* reader.outcome).toEqual(Exit.fail(Option.none()))
    })
  )

  it.effect.each([
    ["an item", (feed: Feed<string>) => feed.push("a", 1), Exit.succeed("a")],
    ["the end", (feed: Feed<string>) => feed.end(), Exit.fail(Option.none())]
  ] as const)("misses nothing that comes between looking and waiting: %#", ([, arrive, expected]) =>
    Effect.gen(function* () {
      // Other work may run between any two steps of a fiber. Here it does so just after the reader's first look.
      const feed = new Feed<string>()
      const looks = vi.spyOn(feed, "shift")
      let arrived = false
      const look = () => {
        if (!arrived && looks.mock.calls.length > 0) {
          arrived = true
          arrive(feed)
        }
      }
      const reader = yield* started(betweenSteps(feed.take(), look))
      expect(yield* reader.outcome).toEqual(expected)
    })
  )

  it.effect("gives what came before the end, and nothing that came after", () =>
    Effect.gen(function* () {
      const feed = filled(2)
      feed.end()
      feed.push("late", 1)
      const reader = yield* started(Effect.map(Stream.runCollect(feed.stream()), (all) => [...all]))
      expect(yield* reader.outcome).toEqual(Exit.succeed([0, 1]))
    })
  )
})

describe("a feed that holds its producers back", () => {
  it("is full at 1,024 items, and drops none beyond that", () => {
    expect([filled(512).load, filled(1_024).load, filled(2_048).load]).toEqual([0.5, 1, 2])
    expect(items(filled(1_030))).toEqual(range(1_030))
  })

  it("is full at 16 MiB, and counts only what is unread", () => {
    const feed = new Feed<string>()
    feed.push("a", 12 * MiB)
    feed.push("b", 4 * MiB)
    expect(feed.load).toBe(1)
    feed.shift()
    expect(feed.load).toBe(0.25)
    feed.shift()
    expect(feed.load).toBe(0)
  })

  it("is empty once it is read, even if the weights of its items do not add up exactly", () => {
    const feed = new Feed<string>()
    for (const bytes of [0.1, 0.2, 0.3]) feed.push("a", bytes)
    feed.clear()
    expect(feed.load).toBe(0)
  })

  it("overflows at 32 MiB, with 512 bytes added for each item", () => {
    const holding = (bytes: number) => {
      const feed = new Feed<string>()
      feed.push("a", bytes)
      return feed.overflows
    }
    expect([holding(32 * MiB - 513), holding(32 * MiB - 512)]).toEqual([false, true])
  })

  it("lets every producer go on, once, when it is down to a half", () => {
    const feed = filled(514)
    const woken: Array<string> = []
    feed.onRoom(() => woken.push("a"))
    feed.onRoom(() => woken.push("b"))
    feed.shift()
    expect(woken).toEqual([])
    feed.shift()
    expect(woken).toEqual(["a", "b"])
    feed.shift()
    feed.onRoom(() => woken.push("at once"))
    expect(woken).toEqual(["a", "b", "at once"])
  })

  it.effect("makes a producer wait only when it is full, and not beyond its end", () =>
    Effect.gen(function* () {
      expect(yield* (yield* started(roomIn(undefined))).outcome).toEqual(Exit.void)
      expect(yield* (yield* started(roomIn(filled(1_023)))).outcome).toEqual(Exit.void)
      const feed = filled(1_024)
      const producer = yield* started(roomIn(feed))
      expect(yield* producer.outcome).toBe("waiting")
      feed.end()
      expect(yield* producer.outcome).toEqual(Exit.void)
    })
  )
})

describe("a feed that drops", () => {
  it("holds nobody up, and drops nothing that fits", () => {
    const feed = filled(1_024, dropping())
    expect(feed.load).toBe(0)
    expect(items(feed)).toEqual(range(1_024))
  })

  it("gives one gap for each origin, with its count, ahead of what is left", () => {
    const feed = dropping()
    for (const item of ["a1", "b1", "a2", "c1", "c2"]) feed.push(item, 8 * MiB)
    expect(range(5).map(() => feed.shift()?.item)).toEqual([
      { origin: "a", dropped: 2 },
      { origin: "b", dropped: 1 },
      "c1",
      "c2",
      undefined
    ])
  })

  it("holds as many items as it is told to", () => {
    expect(items(filled(3, dropping(2)))).toEqual([{ origin: "0", dropped: 1 }, 1, 2])
  })

  it("keeps the newest item, however large", () => {
    const feed = dropping()
    feed.push("a1", 1)
    feed.push("a2", 100 * MiB)
    expect(items(feed)).toEqual([{ origin: "a", dropped: 1 }, "a2"])
  })
})
