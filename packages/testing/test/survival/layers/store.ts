/** A store in memory for the journal and the catalog, which is slow or hangs when the scenario says so. */
import { Effect, Latch, Stored } from "#test/effect"
import type { CallJournal } from "effect-mcp-client"
import { times } from "./scenario.js"
import { noteCallback, type Story } from "./story.js"

const lockLapse = 8000

export const makeStore = (story: Story): CallJournal.Store => {
  const texts = new Map<string, string>()
  const locks = new Map<string, { readonly until: number; readonly released: Latch.Latch }>()

  const step = <A>(name: string, work: () => A) =>
    Effect.suspend(() => {
      const [at, trouble] = [story.now(), story.scenario.store]
      if (!trouble || at < trouble.from || at >= times.storm || ![name, "any"].includes(trouble.on)) {
        return Effect.sync(work)
      }
      const hangs = trouble.takes === Infinity
      story.stalls.push({ at, step: name, hangs })
      return hangs ? Effect.never : Effect.delay(Effect.sync(work), trouble.takes)
    })

  const acquire: CallJournal.Store["lock"] = (name) =>
    Effect.uninterruptibleMask((restore) =>
      Effect.suspend(() => {
        const held = locks.get(name)
        // A wait of less than a nanosecond would not move the clock.
        const left = held ? Math.ceil(held.until - story.now()) : 0
        if (held && left > 0)
          return restore(Effect.andThen(Effect.timeoutOption(held.released.await, left), acquire(name)))
        const mine = { until: story.now() + lockLapse, released: Latch.makeUnsafe() }
        locks.set(name, mine)
        return Effect.addFinalizer(() => (locks.get(name) === mine && locks.delete(name), mine.released.open))
      })
    )

  return {
    get: (name) => step("get", () => Stored.of(texts.get(name))),
    set: (name, text) => {
      const key = /"key":"(k\d)"/.exec(text)?.[1]
      const written = step("set", () => texts.set(name, text))
      return key ? Effect.andThen(noteCallback(story, "store", key), written) : written
    },
    remove: (name) => step("remove", () => texts.delete(name)),
    lock: (name) =>
      Effect.andThen(
        step("lock", () => {}),
        acquire(name)
      ),
    keys: (prefix) => step("keys", () => [...texts.keys()].filter((name) => name.startsWith(prefix)))
  }
}
