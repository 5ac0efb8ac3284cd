/** Removes expired entries in the background. No call depends on it: an expired entry counts as none. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Random from "effect/Random"
import type { CallError } from "../../McpError.js"
import { objectOr, parseJson } from "../protocol/messages.js"
import { decodeEntry, hasExpired } from "./entry.js"
import { callPrefix, launchPrefix } from "./names.js"
import type { Records } from "./Records.js"
import { times } from "./storage.js"

const marker = "sweep"

const isOver = (name: string, text: string, now: number): boolean => {
  const { until } = objectOr(parseJson(text))
  if (name.startsWith(launchPrefix)) return typeof until === "number" && until <= now
  const entry = Either.getOrUndefined(decodeEntry(text))
  return entry !== undefined && hasExpired(entry, now)
}

const removeExpired = (records: Records, now: number): Effect.Effect<void, CallError> =>
  Effect.gen(function* () {
    const names = [...(yield* records.names(callPrefix)), ...(yield* records.names(launchPrefix))]
    // From anywhere, so that processes too short-lived for a whole pass get through it together.
    const start = yield* Random.nextIntBetween(0, names.length)
    for (const name of [...names.slice(start), ...names.slice(0, start)]) {
      const text = yield* records.get(name)
      if (isOver(name, text ?? "", now)) yield* records.swap(name, text, undefined)
    }
  })

/** The time of the last pass is in the journal, so that a process that starts does not read it all. */
const sweepIfDue = (records: Records, interval: number): Effect.Effect<void, CallError> =>
  Effect.gen(function* () {
    const now = yield* Clock.currentTimeMillis
    const text = yield* records.get(marker)
    const { at } = objectOr(parseJson(text ?? ""))
    if (typeof at === "number" && Math.abs(now - at) < interval) return
    if (text !== undefined) yield* removeExpired(records, now)
    yield* records.swap(marker, text, JSON.stringify({ version: 1, at: now }))
  })

/** Gives the sweep to fork after a call, if this client has not had one lately. */
export const sweeper = (records: Records): ((now: number) => Effect.Effect<void> | undefined) => {
  const interval = Math.min(records.retention, times.sweep)
  const alone = Effect.unsafeMakeSemaphore(1).withPermitsIfAvailable(1)
  let dueAt = records.canList ? 0 : Infinity
  return (now) => {
    if (now < dueAt) return undefined
    dueAt = now + interval
    return alone(sweepIfDue(records, interval)).pipe(
      Effect.catchAll(({ message }) => Effect.logWarning(`Expired calls were not removed. ${message}`)),
      Effect.asVoid
    )
  }
}
