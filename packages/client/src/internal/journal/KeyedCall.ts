/** The path of a call with a key: its entry is read first, its intent is written just before it is sent, and then its outcome. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Latch from "#compat/Latch"
import * as Result from "#compat/Result"
import { type CallError, InvalidOption, RpcError, Unanswered } from "../../McpError.js"
import type { Call, Resumption } from "../call/Call.js"
import type { Destination, Intent } from "../client/path.js"
import type { Requester } from "../client/Requester.js"
import type { Tasks } from "../client/Extensions.js"
import { encode, invalidResult } from "../protocol/errors.js"
import { asCreated } from "../protocol/results.js"
import { shown } from "../protocol/values/text.js"
import type { JsonObject } from "../protocol/types.js"
import { type Deadline, within } from "../runtime/Deadline.js"
import { Claim } from "./Claim.js"
import { type Open, type Outcome, unreadable, type Verdict, verdictOn } from "./entry.js"
import { digestOf } from "../call/identity.js"
import { foreignKey, type Keys } from "./Keys.js"
import { type Signs, signsOf } from "./life.js"
import { OpenCalls } from "./OpenCalls.js"
import type { Records } from "./Records.js"
import { rejoin } from "./rejoin.js"
import { times } from "./storage.js"

type Answered = Effect.Effect<JsonObject, CallError>

/** `undefined`: the entry has to be read again. */
type Attempted = Effect.Effect<JsonObject | undefined, CallError>

/** The entries for which a call of this process is connecting or being approved, by name. Each opens when that is over. */
const turnsIn = new WeakMap<object, Map<string, Latch.Latch>>()

interface Parts {
  readonly records: Records
  readonly tasks: Tasks

  readonly keys: Keys
  readonly key: string
  readonly call: Call
  readonly intent: Intent
  readonly destination: Destination
}

/** The entry and its process's heartbeat as last read, and when they were first seen so. */
interface Seen {
  readonly name: string
  readonly text: string | undefined
  readonly beat: number | undefined
  readonly at: number
}

const replay = (outcome: Outcome): Answered => {
  if (outcome._tag === "Result") return Effect.succeed(outcome.result)
  if (outcome._tag === "Unusable") return invalidResult(outcome.message, outcome.result)
  const { code, data, message } = outcome
  return new RpcError({ code, data, message, delivery: "answered" })
}

const unknownFate = (key: string): Unanswered => {
  const message = `The call with the key ${shown(key)} may have run, and cannot be resumed, so it was not sent again. Find out whether it ran, and tell settleCall.`
  return new Unanswered({ message, delivery: "unknown" })
}

const otherCall = (key: string, tool: string): InvalidOption => {
  const message = `The key ${shown(key)} belongs to a call of ${shown(tool)} that differs from this one in its tool, its arguments or the method that made it.`
  return new InvalidOption({ message, delivery: "not-run" })
}

/** As entries have it in their digest. A stored question is no result, so only a call that takes questions may be given it. */
const stored = { result: true, task: false, question: "questions" } as const

export class KeyedCall {
  private seen: Seen | undefined

  constructor(private readonly parts: Parts) {}

  run(): Answered {
    return Effect.gen({ self: this }, function* () {
      const { call, intent } = this.parts
      const { deadline, delivery } = call
      const { method, params, until } = intent
      yield* Effect.tapError(Effect.fromResult(encode({ params })), () =>
        Effect.sync(() => (delivery.keyMayHaveRun = false))
      )
      const digest = yield* digestOf([method, params, stored[until]])
      for (let polls = 0; ; polls++) {
        const verdict = yield* this.read(digest)
        switch (verdict._tag) {
          case "Replay":
            return yield* replay(verdict.outcome)
          case "OtherCall":
            return yield* otherCall(this.parts.key, verdict.tool)
          case "Unknown":
            return yield* unknownFate(this.parts.key)
          case "Wait":
            yield* deadline.sleep(Math.min(5 * 2 ** polls, times.longestPoll))
            continue
        }
        const result = yield* this.inTurn((taken) =>
          this.attempt(digest, "entry" in verdict ? verdict.entry : undefined, taken)
        )
        if (result) return result
      }
    })
  }

  /** Signs of life of the entry's process are this call's progress. */
  private read(digest: string): Effect.Effect<Verdict, CallError> {
    return Effect.gen({ self: this }, function* () {
      const { call, intent, key, keys, records } = this.parts
      const { deadline, delivery, options } = call
      delivery.keyMayHaveRun = true
      const { foreign, name, text, ...found } = yield* deadline.guard(keys.find(key, call.caller, digest))
      if (foreign) return yield* foreignKey(key, foreign)
      const entry = yield* Effect.fromResult(Result.mapError(found.entry, (fault) => unreadable(fault, name)))
      // Before the signs are read, so that a slow read does not age them.
      const [now, age] = [yield* Clock.currentTimeMillis, deadline.age]
      const { aliveAt, beat }: Signs =
        entry?.state === "open"
          ? yield* deadline.guard(signsOf(records, { entry, name, text }, now))
          : { aliveAt: undefined }
      if (!this.seen || this.seen.text !== text || this.seen.beat !== beat) {
        this.seen = { name, text, beat, at: deadline.age }
        deadline.renew()
      }
      const unchangedFor = age - this.seen.at
      const verdict = verdictOn(entry, {
        aliveAt,
        digest,
        method: intent.method,
        now,
        safe: options.safe,
        unchangedFor
      })
      // The caller is told to settle it, so it must be listed, even if a release with no index has just written it.
      if (verdict._tag === "Unknown") yield* deadline.guard(Effect.ignore(new OpenCalls(records).adopt(name, text)))
      delivery.keyMayHaveRun = verdict._tag !== "Send" && verdict._tag !== "OtherCall"
      return verdict
    })
  }

  /** For a call that is over. It gets no result any more, but must not say that its key is free if it is not. */
  private lastLook(digest: string): Effect.Effect<void> {
    const { call, key, keys } = this.parts
    const look = (own: Deadline) => own.guard(keys.find(key, call.caller, digest))
    return Effect.map(
      Effect.result(call.deadline.lifetime.run("The journal", within(times.lastWrite), look, true)),
      (found) => {
        call.delivery.keyMayHaveRun ||= Result.isFailure(found) || found.success.text !== this.seen?.text
      }
    )
  }

  /** Calls with one key ask for one approval. `use` ends its turn early, once its entry speaks for it. */
  private inTurn(use: (taken: () => void) => Attempted): Attempted {
    const { call, records } = this.parts
    const key = this.seen?.name ?? ""
    const turns = turnsIn.get(records.service) ?? new Map<string, Latch.Latch>()
    turnsIn.set(records.service, turns)
    return Effect.uninterruptibleMask((restore) => {
      const other = turns.get(key)
      if (other) {
        call.delivery.keyMayHaveRun = true
        return restore(Effect.as(call.deadline.pausing(call.deadline.guard(other.await)), undefined))
      }
      const turn = Latch.makeUnsafe()
      const end = () => (turns.get(key) === turn && turns.delete(key), Latch.openUnsafe(turn))
      turns.set(key, turn)
      return Effect.ensuring(restore(use(end)), Effect.sync(end))
    })
  }

  /** Nothing is written before the call is admitted, so a process that dies while a person thinks leaves the key free. */
  private attempt(digest: string, earlier: Open | undefined, taken: () => void): Attempted {
    return Effect.gen({ self: this }, function* () {
      const { call, destination, intent, key, keys, records } = this.parts
      const { name = "", text: was } = this.seen ?? {}
      const resume = earlier?.resume
      const reached = yield* Effect.result(resume ? destination.connect(call) : destination.admit(call))
      if (Result.isFailure(reached)) {
        // Another process may have used the key meanwhile.
        yield* call.deadline.failure ? this.lastLook(digest) : this.read(digest)
        return this.seen?.text === was ? yield* reached.failure : undefined
      }
      const requester = reached.success
      // Only now, since connecting may have signed the user in.
      const identity = earlier ? earlier.identity : yield* call.deadline.guard(keys.identity.of(call.caller.headers))
      if (!earlier) yield* call.deadline.guard(keys.noteLaunch(key, name))
      const now = yield* Clock.currentTimeMillis
      const tool = typeof intent.params?.name === "string" ? intent.params.name : intent.method
      const entry: Open = resume
        ? { ...earlier, aliveAt: now }
        : { state: "open", key, tool, digest, identity, startedAt: now, run: crypto.randomUUID(), aliveAt: now }
      const claim = new Claim(records, name, call, entry, !earlier)
      const work = Effect.gen({ self: this }, function* () {
        taken()
        const result = yield* resume ? this.resume(requester, resume) : requester.obtain(call, intent)
        claim.answered({ _tag: "Result", result })
        const flaw = yield* requester.parts.outputCheck?.(requester, call, intent, result) ?? Effect.succeed(undefined)
        if (flaw?.definite) claim.answered({ _tag: "Unusable", message: flaw.error.message, result: flaw.error.result })
        return flaw ? yield* flaw.error : result
      })
      return yield* claim.during(was, identity ? this.asItsUser(claim, requester, work) : work)
    })
  }

  /** A challenge can give the call other credentials than it set out with, and its outcome is then theirs alone. */
  private asItsUser(claim: Claim, { core }: Requester, work: Answered): Answered {
    const { call, keys } = this.parts
    const credentials = keys.identity.account === undefined ? core.http?.credentials : undefined
    const before = credentials?.recoveries
    const identify = (own: Deadline) => own.guard(keys.identity.of(call.caller.headers))
    return Effect.ensuring(
      work,
      Effect.suspend(() =>
        credentials?.recoveries === before && !credentials?.mayChangeUnseen
          ? Effect.void
          : Effect.match(core.lifetime.run("The journal", within(times.lastWrite), identify, true), {
              onSuccess: (identity) => claim.belongsTo(identity),
              onFailure: () => claim.belongsTo("unknown")
            })
      )
    )
  }

  private resume(requester: Requester, from: Resumption): Answered {
    const { call, intent, tasks } = this.parts
    call.delivery.mayHaveRun()
    if (from._tag === "Task") return Effect.flatMap(tasks.open(requester, call, from.handle), (task) => task.await())
    return Effect.flatMap(rejoin(requester, call, intent, from), (reply) =>
      requester.followTask(call, intent, asCreated(reply))
    )
  }
}
