/** The calls whose fate is not known, and what a user has found out about them. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type { CallError } from "../../McpError.js"
import { encode, invalidOption } from "../protocol/errors.js"
import { objectOr } from "../protocol/messages.js"
import { isCallToolResult } from "../protocol/results.js"
import { shown } from "../protocol/values/text.js"
import type { Settlement, UnknownCall } from "../protocol/types.js"
import { decodeEntry, encodeEntry, type Entry, finished, type Open, unreadable } from "./entry.js"
import { foreignKey, type Found, type Keys } from "./Keys.js"
import { isRunning } from "./life.js"
import { OpenCalls, readsAtOnce } from "./OpenCalls.js"
import type { Records } from "./Records.js"

/** An open entry whose process is dead. */
export interface Unknown {
  readonly name: string
  readonly entry: Open
}

/** The entry, if it is open and its process is dead. */
const unknownIn = (
  records: Records,
  name: string,
  text: string | undefined
): Effect.Effect<Array<Unknown>, CallError> =>
  Effect.gen(function* () {
    if (text === undefined) return []
    const decoded = decodeEntry(text)
    if (Result.isFailure(decoded))
      return yield* Effect.as(Effect.logWarning(`The journal's entry ${name} cannot be read.`), [])
    const entry = decoded.success
    return entry.state !== "open" || (yield* isRunning(records, { entry, name, text })) ? [] : [{ name, entry }]
  })

/** Without the index, every entry is read. */
export const unknownUnder = (
  records: Records,
  prefix: string,
  isIndexed: boolean
): Effect.Effect<Array<Unknown>, CallError> =>
  Effect.gen(function* () {
    const judge = (name: string, text: string | undefined) => unknownIn(records, name, text)
    if (isIndexed) return (yield* new OpenCalls(records).forEach(prefix, readsAtOnce, judge)).flat()
    const read = (name: string) => Effect.flatMap(records.get(name), (text) => judge(name, text))
    return (yield* Effect.atOnce(yield* records.names(prefix), read, readsAtOnce)).flat()
  })

export const asUnknownCall = ({ key, resume, startedAt, tool }: Open): UnknownCall => ({
  key,
  tool,
  startedAt,
  resumable: resume !== undefined
})

export const unknownCalls = (records: Records, keys: Keys): Effect.Effect<Array<UnknownCall>, CallError> =>
  Effect.gen(function* () {
    const own: Array<Open> = []
    let others = 0
    // A journal that takes no writes, as on a full disk, may have no index.
    const isIndexed = yield* Effect.isSuccess(new OpenCalls(records).build())
    for (const { isFromBefore, prefix } of yield* keys.shelves) {
      for (const { entry } of yield* unknownUnder(records, prefix, isIndexed)) {
        if (yield* keys.owns(entry, isFromBefore, "client")) own.push(entry)
        else if (!isFromBefore) others++
      }
    }
    if (others > 0) {
      yield* Effect.logWarning(
        `${others} unknown calls were made with other credentials, and are not listed. Set account to keep them under a new token.`
      )
    }
    return own.sort((a, b) => a.startedAt - b.startedAt).map(asUnknownCall)
  })

/** An error may be overruled, since some ask for the call to be made again. A result may not. */
const hasResult = (entry: Entry | undefined): boolean => entry?.state === "finished" && entry.outcome._tag === "Result"

/** Where a key's entry is, and whose it becomes if it is too damaged to say. */
export interface Place {
  readonly find: Effect.Effect<Found, CallError>
  readonly identity: Effect.Effect<string | undefined, CallError>
}

export const settle = (
  records: Records,
  place: Place,
  key: string,
  outcome: Settlement
): Effect.Effect<void, CallError> =>
  Effect.gen(function* () {
    if (outcome !== "not-run" && !isCallToolResult(objectOr(outcome))) {
      return yield* invalidOption('Settle a call with "not-run", or with a result such as { content: [] }.')
    }
    yield* Effect.fromResult(encode({ outcome }))
    for (let swapped = false; !swapped;) {
      const { entry: decoded, foreign, name, text } = yield* place.find
      if (foreign && !foreign.isFromBefore) return yield* foreignKey(key, foreign)
      if (text === undefined && !foreign)
        return yield* invalidOption(`The journal has no call with the key ${shown(key)}.`)
      const now = yield* Clock.currentTimeMillis
      if (Result.isFailure(decoded) && decoded.failure === "newer") return yield* unreadable(decoded.failure, name)
      const entry = Result.getOrUndefined(decoded)
      const open = entry?.state === "open" ? entry : undefined
      const problem =
        open && (yield* isRunning(records, { entry: open, name, text }))
          ? "is still running"
          : hasResult(entry) && "has finished"
      if (problem)
        return yield* invalidOption(`The call with the key ${shown(key)} ${problem}, so it cannot be settled.`)
      const subject = entry ?? {
        key,
        tool: "",
        digest: "",
        startedAt: now,
        identity: yield* place.identity
      }
      // An entry from before the account stays as it is. One of the account's own hides it, even if that has expired.
      const free = foreign && finished(subject, { _tag: "Unusable", message: "It did not run." }, now)
      const next =
        outcome === "not-run" ? free : finished(subject, { _tag: "Result", result: outcome }, now + records.retention)
      swapped = yield* records.swap(name, text, next && encodeEntry(next))
      if (swapped && open) yield* new OpenCalls(records).remove(name, open)
    }
  })
