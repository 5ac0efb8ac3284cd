/** A call with a key: the intent is written, then the means to resume, then the outcome. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type CallError, InvalidOption, RpcError, Unanswered } from "../../McpError.js"
import type { KeyedCall } from "../client/Journal.js"
import type { Requester } from "../client/Requester.js"
import type { Tasks } from "../client/Extensions.js"
import type { StreamPlace } from "../connection/Attempt.js"
import { encode, invalidResult, withDelivery } from "../protocol/errors.js"
import { shown } from "../protocol/text.js"
import type { JsonObject, Task } from "../protocol/types.js"
import { type Deadline, unlimited } from "../runtime/Deadline.js"
import { allowanceOf } from "../runtime/settings.js"
import { Claim } from "./Claim.js"
import { decodeEntry, type Open, type Outcome, type Resumption, unreadable, verdictOn } from "./entry.js"
import { digestOf } from "./names.js"
import type { Records } from "./Records.js"
import { rejoin } from "./rejoin.js"
import { times } from "./storage.js"

type Result = Effect.Effect<JsonObject, CallError>

export interface Parts {
  readonly records: Records
  readonly requester: Requester
  readonly tasks: Tasks
}

const replay = (outcome: Outcome): Result => {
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

/** An earlier sending may have run, so no later failure shows that the key has not. */
const afterAnother = (call: Result): Result =>
  Effect.mapError(call, (error) => (error.delivery === "not-run" ? withDelivery(error, "unknown") : error))

/** The call's options, with the hooks that tell the claim how the call could be resumed. */
const noting = ({ options }: KeyedCall, claim: Claim) => {
  let noted: StreamPlace | undefined
  return {
    ...options,
    ignoresHints: true,
    // The first cursor is kept: a later one could lie past a question that is still open.
    onResumable: (place: StreamPlace) => {
      if (place.requestId !== noted?.requestId) claim.note({ _tag: "Stream", ...(noted = place) })
    },
    onTask: (task: Task) => {
      claim.note(task.status === "cancelled" ? undefined : { _tag: "Task", handle: task.handle })
      return options.onTask?.(task) ?? Effect.void
    }
  }
}

const send = ({ requester }: Parts, call: KeyedCall, claim: Claim): Result =>
  requester.call(call.method, call.params, noting(call, claim), call.follows)

const resume = ({ requester, tasks }: Parts, call: KeyedCall, claim: Claim, from: Resumption): Result => {
  const { core } = requester
  const options = noting(call, claim)
  if (from._tag === "Task") return Effect.flatMap(tasks.open(requester, from.handle, options), (task) => task.await())
  const reply = core.lifetime.run(call.method, unlimited, (deadline) => deadline.guard(rejoin(core, from, call)))
  return Effect.flatMap(reply, (result) =>
    tasks.ifCreated(requester, result, options, call.follows, core.lifetime.now())
  )
}

/** Reads the key's entry until there is something to do, and gives that. Signs of life are the call's progress. */
const decide = (parts: Parts, name: string, call: KeyedCall, digest: string, deadline: Deadline) =>
  Effect.gen(function* () {
    const { records, requester } = parts
    const { key, method, options, params } = call
    const { lifetime } = requester.core
    let seen: { readonly text: string | undefined; readonly at: number } | undefined
    for (let polls = 0; ; polls++) {
      const text = yield* Effect.mapError(deadline.guard(records.get(name)), (error) =>
        seen?.text === undefined ? error : withDelivery(error, "unknown")
      )
      if (!seen || seen.text !== text) {
        seen = { text, at: lifetime.now() }
        deadline.renew()
      }
      const entry =
        text === undefined ? undefined : yield* Either.mapLeft(decodeEntry(text), (fault) => unreadable(fault, name))
      const now = yield* Clock.currentTimeMillis
      const verdict = verdictOn(entry, {
        digest,
        method,
        now,
        safe: options.safe,
        unchangedFor: lifetime.now() - seen.at
      })
      const tool = typeof params?.name === "string" ? params.name : method
      const fresh: Open = { state: "open", key, tool, digest, startedAt: now, run: crypto.randomUUID(), aliveAt: now }
      const earlier = "entry" in verdict ? verdict.entry : undefined
      switch (verdict._tag) {
        case "Replay":
          return { outcome: verdict.outcome }
        case "OtherCall":
          return yield* otherCall(key, verdict.tool)
        case "Unknown":
          return yield* unknownFate(key)
        case "Wait":
          yield* deadline.sleep(Math.min(5 * 2 ** polls, times.longestPoll))
          continue
      }
      const claim = new Claim(records, name, earlier?.resume ? { ...earlier, aliveAt: now } : fresh, !earlier)
      const taken = Effect.mapError(deadline.guard(claim.take(text)), (error) =>
        withDelivery(error, earlier ? "unknown" : "not-run")
      )
      if (yield* taken) return { claim, earlier }
    }
  })

export const keyedCall = (parts: Parts, name: string, call: KeyedCall): Result =>
  Effect.gen(function* () {
    const { follows, method, options, params } = call
    const { lifetime, settings } = parts.requester.core
    const allowance = yield* allowanceOf(settings, options)
    yield* encode({ params })
    // A stored question is no result, so only a call that takes questions may be given it.
    const digest = yield* digestOf([method, params, options.returnsQuestions ? "questions" : follows])
    const next = yield* lifetime.run(`The call with the key ${shown(call.key)}`, allowance, (deadline) =>
      decide(parts, name, call, digest, deadline)
    )
    if (next.outcome) return yield* replay(next.outcome)
    const { claim, earlier } = next
    if (!earlier) return yield* claim.during(send(parts, call, claim))
    return yield* claim.during(
      afterAnother(earlier.resume ? resume(parts, call, claim, earlier.resume) : send(parts, call, claim))
    )
  })
