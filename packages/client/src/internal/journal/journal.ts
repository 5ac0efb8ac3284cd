/** One client's part of a journal: the keys of its server and account. It is loaded only where a journal is provided. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { CallError } from "../../McpError.js"
import type { Tasks } from "../client/Extensions.js"
import type { CallJournal, Journal } from "../client/Journal.js"
import type { Call } from "../call/Call.js"
import { encode, invalidOption } from "../protocol/errors.js"
import { objectOr } from "../protocol/messages.js"
import { isCallToolResult } from "../protocol/results.js"
import { shown } from "../protocol/text.js"
import type { Settlement, UnknownCall } from "../protocol/types.js"
import { decodeEntry, encodeEntry, type Entry, finished, hasExpired, isAlive, unreadable } from "./entry.js"
import { KeyedCall } from "./KeyedCall.js"
import { digestOf, prefixOf, type Server } from "./names.js"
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

export const make = (service: CallJournal, server: Server, tasks: Tasks, account: string | undefined): Journal => {
  const records = new Records(service)
  const sweepAt = sweeper(records)
  const turns = new Map<string, Effect.Latch>()
  // Not before it is needed, since a server on a channel is known by the name that it gives itself.
  let known: string | undefined
  const prefix = Effect.suspend(() =>
    known ? Effect.succeed(known) : Effect.tap(prefixOf(server, account), (made) => void (known = made))
  )
  const nameOf = (key: unknown): Effect.Effect<string, CallError> =>
    typeof key === "string" && key.trim() !== ""
      ? Effect.zipWith(prefix, digestOf(key), (prefix, digest) => prefix + digest)
      : invalidOption("A key must be a string that is not empty.")
  const nameFor = ({ delivery, options }: Call) =>
    Effect.tapError(nameOf(options.key), () => Effect.sync(() => (delivery.keyMayHaveRun = false)))
  const sweep = ({ deadline: { lifetime } }: Call) =>
    Effect.map(Clock.currentTimeMillis, (now) => {
      const due = sweepAt(now)
      if (due) lifetime.fork(due)
    })
  return {
    call: (call, intent, destination) =>
      Effect.flatMap(nameFor(call), (name) =>
        Effect.zipLeft(new KeyedCall({ records, tasks, turns, name, call, intent, destination }).run(), sweep(call))
      ),
    toolOf: (call) =>
      Effect.gen(function* () {
        const name = yield* nameFor(call)
        const text = yield* call.deadline.guard(records.get(name))
        if (text === undefined) return undefined
        const entry = yield* Either.mapLeft(decodeEntry(text), (fault) => unreadable(fault, name))
        return hasExpired(entry, yield* Clock.currentTimeMillis) ? undefined : entry.tool
      }),
    unknownCalls: prefix.pipe(
      Effect.flatMap((prefix) => records.names(prefix)),
      Effect.flatMap(Effect.forEach((name) => unknownAt(records, name), { concurrency: 16 })),
      Effect.map((found) => found.flat().sort((a, b) => a.startedAt - b.startedAt))
    ),
    settle: (key, outcome) => Effect.flatMap(nameOf(key), (name) => settle(records, name, key, outcome))
  }
}
