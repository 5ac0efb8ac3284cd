/** Takes a server's question to the host whose call caused it. */
import * as Clock from "effect/Clock"
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Exit from "#compat/Exit"
import * as Option from "effect/Option"
import type { Downstream } from "../bridge/Downstream.js"
import { notice } from "../bridge/envelopes.js"
import { sessionQuestion } from "../bridge/translate.js"
import { limits } from "#internal/protocol/limits"
import { isObject } from "#internal/protocol/messages"
import type { ElicitParams, ElicitResult, JsonObject } from "#internal/protocol/types"

interface Caller {
  readonly host: Downstream
  readonly canBeAsked: boolean
}

const Caller = Context.Service<Caller>("effect-mcp-client/Caller")

/** Tells a host why a question was dismissed without its being asked. */
export const dismissal = "effect-mcp-client/question-dismissed"

const ambiguous =
  "The server asked a question while several commands were using it, or within a minute after one was stopped, and did not say for which, so it was cancelled. Run this command again when it is the only one."

const dismissed: ElicitResult = { action: "cancel" }

const isElicitResult = (answer: JsonObject): answer is ElicitResult =>
  ["accept", "decline", "cancel"].includes(String(answer.action)) && isObject(answer.content ?? {})

export class Questions {
  private readonly callers = new Set<Caller>()
  /** The hosts that have given a call up, and until when the server may still ask a question for it. */
  private readonly abandoned = new Map<Downstream, number>()

  during<A, E, R>(call: Effect.Effect<A, E, R>, host: Downstream, canBeAsked: boolean): Effect.Effect<A, E, R> {
    const caller = { host, canBeAsked }
    return Effect.acquireUseRelease(
      Effect.sync(() => this.callers.add(caller)),
      () => Effect.provideService(call, Caller, caller),
      (_, exit) =>
        Effect.map(Clock.currentTimeMillis, (now) => {
          this.callers.delete(caller)
          if (Exit.hasInterrupts(exit)) this.abandoned.set(host, now + limits.abandonedCall)
          this.forgetBefore(now)
        })
    )
  }

  private forgetBefore(now: number): void {
    for (const [host, until] of this.abandoned) if (until <= now) this.abandoned.delete(host)
  }

  /** Over stdio a question does not say which call it is for. If it could be for either of two hosts, neither sees it, and both are told. */
  readonly onElicit = (params: ElicitParams): Effect.Effect<ElicitResult, unknown> =>
    Effect.flatMap(Effect.zip(Effect.serviceOption(Caller), Clock.currentTimeMillis), ([known, now]) => {
      this.forgetBefore(now)
      const callers = Option.isSome(known) ? [known.value] : [...this.callers]
      const hosts = new Set([
        ...callers.map(({ host }) => host),
        ...(Option.isSome(known) ? [] : this.abandoned.keys())
      ])
      if (hosts.size > 1) for (const host of hosts) host.tell(notice(dismissal, { reason: ambiguous }))
      const host = hosts.size === 1 && callers[0]?.canBeAsked ? callers[0].host : undefined
      if (host === undefined) return Effect.succeed(dismissed)
      const question = sessionQuestion({ jsonrpc: "2.0", id: 0, method: "elicitation/create", params })
      return Effect.map(host.ask(question), (answer) => (isElicitResult(answer) ? answer : dismissed))
    })
}
