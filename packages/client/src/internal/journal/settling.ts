/** The calls whose fate is not known, and what a user has found out about them. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { CallError } from "../../McpError.js"
import { encode, invalidOption } from "../protocol/errors.js"
import { objectOr } from "../protocol/messages.js"
import { isCallToolResult } from "../protocol/results.js"
import { shown } from "../protocol/text.js"
import type { Settlement, UnknownCall } from "../protocol/types.js"
import { decodeEntry, encodeEntry, type Entry, finished, isAlive, type Open, unreadable } from "./entry.js"
import { foreignKey, type Keys } from "./Keys.js"
import type { Records } from "./Records.js"

const unknownAt = (records: Records, name: string): Effect.Effect<Array<Open>, CallError> =>
  Effect.gen(function* () {
    const text = yield* records.get(name)
    if (text === undefined) return []
    const decoded = decodeEntry(text)
    if (Either.isLeft(decoded))
      return yield* Effect.as(Effect.logWarning(`The journal's entry ${name} cannot be read.`), [])
    const entry = decoded.right
    return entry.state !== "open" || isAlive(entry, yield* Clock.currentTimeMillis) ? [] : [entry]
  })

export const unknownCalls = (records: Records, keys: Keys): Effect.Effect<Array<UnknownCall>, CallError> =>
  Effect.gen(function* () {
    const own: Array<Open> = []
    let others = 0
    for (const { isFromBefore, prefix } of yield* keys.shelves) {
      const found = yield* Effect.forEach(yield* records.names(prefix), (name) => unknownAt(records, name), {
        concurrency: 16
      })
      for (const entry of found.flat()) {
        if (yield* keys.owns(entry, isFromBefore, "client")) own.push(entry)
        else if (!isFromBefore) others++
      }
    }
    if (others > 0) {
      yield* Effect.logWarning(
        `${others} unknown calls were made with other credentials, and are not listed. Set account to keep them under a new token.`
      )
    }
    return own
      .sort((a, b) => a.startedAt - b.startedAt)
      .map(({ key, resume, startedAt, tool }) => ({ key, tool, startedAt, resumable: resume !== undefined }))
  })

/** An error may be overruled, since some ask for the call to be made again. A result may not. */
const whyNotSettle = (entry: Entry, now: number): string | undefined => {
  if (entry.state === "open") return isAlive(entry, now) ? "is still running" : undefined
  return entry.outcome._tag === "Result" ? "has finished" : undefined
}

export const settle = (
  records: Records,
  keys: Keys,
  key: string,
  outcome: Settlement
): Effect.Effect<void, CallError> =>
  Effect.gen(function* () {
    if (outcome !== "not-run" && !isCallToolResult(objectOr(outcome))) {
      return yield* invalidOption('Settle a call with "not-run", or with a result such as { content: [] }.')
    }
    yield* encode({ outcome })
    for (let swapped = false; !swapped;) {
      const { entry: decoded, foreign, name, text } = yield* keys.find(key, "client")
      if (foreign && !foreign.isFromBefore) return yield* foreignKey(key, foreign)
      if (text === undefined && !foreign)
        return yield* invalidOption(`The journal has no call with the key ${shown(key)}.`)
      const now = yield* Clock.currentTimeMillis
      if (Either.isLeft(decoded) && decoded.left === "newer") return yield* unreadable(decoded.left, name)
      const entry = Either.getOrUndefined(decoded)
      const problem = entry && whyNotSettle(entry, now)
      if (problem)
        return yield* invalidOption(`The call with the key ${shown(key)} ${problem}, so it cannot be settled.`)
      const subject = entry ?? {
        key,
        tool: "",
        digest: "",
        startedAt: now,
        identity: yield* keys.identity.of(undefined)
      }
      // An entry from before the account stays as it is. One of the account's own hides it, even if that has expired.
      const free = foreign && finished(subject, { _tag: "Unusable", message: "It did not run." }, now)
      const next =
        outcome === "not-run" ? free : finished(subject, { _tag: "Result", result: outcome }, now + records.retention)
      swapped = yield* records.swap(name, text, next && encodeEntry(next))
    }
  })
