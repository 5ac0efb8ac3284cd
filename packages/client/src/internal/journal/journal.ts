/** One client's part of a journal: the keys of its server and account. It is loaded only where a journal is provided. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { CallError } from "../../McpError.js"
import type { CallJournal, Journal } from "../client/Journal.js"
import type { Requester } from "../client/Requester.js"
import type { Tasks } from "../client/Extensions.js"
import { encode, invalidOption } from "../protocol/errors.js"
import { objectOr } from "../protocol/messages.js"
import { isCallToolResult } from "../protocol/results.js"
import { shown } from "../protocol/text.js"
import type { Settlement, UnknownCall } from "../protocol/types.js"
import { decodeEntry, encodeEntry, type Entry, finished, hasExpired, isAlive, unreadable } from "./entry.js"
import { keyedCall } from "./keyedCall.js"
import { digestOf, prefixOf } from "./names.js"
import { Records } from "./Records.js"
import { sweeper } from "./sweep.js"

const unknownAt = (records: Records, name: string): Effect.Effect<Array<UnknownCall>, CallError> =>
  Effect.gen(function* () {
    const text = yield* records.get(name)
    if (text === undefined) return []
    const decoded = decodeEntry(text)
    if (Either.isLeft(decoded))
      return yield* Effect.as(Effect.logWarning(`The journal's entry ${name} cannot be read.`), [])
    const entry = decoded.right
    if (entry.state !== "open" || isAlive(entry, yield* Clock.currentTimeMillis)) return []
    return [{ key: entry.key, tool: entry.tool, startedAt: entry.startedAt, resumable: entry.resume !== undefined }]
  })

/** An error may be overruled, since some ask for the call to be made again. A result may not. */
const whyNotSettle = (entry: Entry, now: number): string | undefined => {
  if (entry.state === "open") return isAlive(entry, now) ? "is still running" : undefined
  return entry.outcome._tag === "Result" && !hasExpired(entry, now) ? "has finished" : undefined
}

const settle = (records: Records, name: string, key: string, outcome: Settlement): Effect.Effect<void, CallError> =>
  Effect.gen(function* () {
    if (outcome !== "not-run" && !isCallToolResult(objectOr(outcome))) {
      return yield* invalidOption('Settle a call with "not-run", or with a result such as { content: [] }.')
    }
    yield* encode({ outcome })
    for (let swapped = false; !swapped;) {
      const text = yield* records.get(name)
      if (text === undefined) return yield* invalidOption(`The journal has no call with the key ${shown(key)}.`)
      const now = yield* Clock.currentTimeMillis
      const decoded = decodeEntry(text)
      if (Either.isLeft(decoded) && decoded.left === "newer") return yield* unreadable(decoded.left, name)
      const entry = Either.getOrUndefined(decoded)
      const problem = entry && whyNotSettle(entry, now)
      if (problem)
        return yield* invalidOption(`The call with the key ${shown(key)} ${problem}, so it cannot be settled.`)
      const subject = entry ?? { key, tool: "", digest: "", startedAt: now }
      const next =
        outcome === "not-run"
          ? undefined
          : finished(subject, { _tag: "Result", result: outcome }, now + records.retention)
      swapped = yield* records.swap(name, text, next && encodeEntry(next))
    }
  })

export const make = (
  service: CallJournal,
  requester: Requester,
  tasks: Tasks,
  account: string | undefined
): Effect.Effect<Journal> =>
  Effect.map(prefixOf(requester.core, account), (prefix) => {
    const { lifetime } = requester.core
    const records = new Records(service)
    const sweepAt = sweeper(records)
    const sweep = Effect.sync(() => {
      const due = sweepAt(lifetime.now())
      if (due) lifetime.fork(due)
    })
    const nameOf = (key: unknown): Effect.Effect<string, CallError> =>
      typeof key === "string" && key.trim() !== ""
        ? Effect.map(digestOf(key), (digest) => prefix + digest)
        : invalidOption("A key must be a string that is not empty.")
    return {
      call: (call) =>
        Effect.flatMap(nameOf(call.key), (name) =>
          Effect.zipLeft(keyedCall({ records, requester, tasks }, name, call), sweep)
        ),
      unknownCalls: () =>
        Effect.flatMap(
          records.names(prefix),
          Effect.forEach((name) => unknownAt(records, name), { concurrency: 16 })
        ).pipe(Effect.map((found) => found.flat().sort((a, b) => a.startedAt - b.startedAt))),
      settle: (key, outcome) => Effect.flatMap(nameOf(key), (name) => settle(records, name, key, outcome))
    }
  })
