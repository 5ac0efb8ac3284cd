/** Takes a server's question to the host whose call caused it. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Downstream } from "../bridge/Downstream.js"
import { notice } from "../bridge/envelopes.js"
import { sessionQuestion } from "../bridge/translate.js"
import { isObject } from "#internal/protocol/messages"
import type { ElicitParams, ElicitResult, JsonObject } from "#internal/protocol/types"

interface Caller {
  readonly host: Downstream
  readonly canBeAsked: boolean
}

const Caller = Context.GenericTag<Caller>("effect-mcp-client/Caller")

/** Tells a host why a question was dismissed without its being asked. */
export const dismissal = "effect-mcp-client/question-dismissed"

const ambiguous =
  "The server asked a question while several commands were using it, and did not say for which, so it was cancelled. Run this command alone."

const dismissed: ElicitResult = { action: "cancel" }

const isElicitResult = (answer: JsonObject): answer is ElicitResult =>
  ["accept", "decline", "cancel"].includes(String(answer.action)) && isObject(answer.content ?? {})

export class Questions {
  private readonly callers = new Set<Caller>()

  during<A, E, R>(call: Effect.Effect<A, E, R>, host: Downstream, canBeAsked: boolean): Effect.Effect<A, E, R> {
    const caller = { host, canBeAsked }
    return Effect.acquireUseRelease(
      Effect.sync(() => this.callers.add(caller)),
      () => Effect.provideService(call, Caller, caller),
      () => Effect.sync(() => this.callers.delete(caller))
    )
  }

  /** Over stdio a question does not say which call it is for. If it could be for either of two hosts, neither sees it, and both are told. */
  readonly onElicit = (params: ElicitParams): Effect.Effect<ElicitResult, unknown> =>
    Effect.flatMap(Effect.serviceOption(Caller), (known) => {
      const callers = Option.isSome(known) ? [known.value] : [...this.callers]
      const hosts = new Set(callers.map(({ host }) => host))
      if (hosts.size > 1) for (const host of hosts) host.tell(notice(dismissal, { reason: ambiguous }))
      const host = hosts.size === 1 && callers[0]?.canBeAsked ? callers[0].host : undefined
      if (host === undefined) return Effect.succeed(dismissed)
      const question = sessionQuestion({ jsonrpc: "2.0", id: 0, method: "elicitation/create", params })
      return Effect.map(host.ask(question), (answer) => (isElicitResult(answer) ? answer : dismissed))
    })
}
