/** Takes a server's question to the host whose call caused it. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Downstream } from "../bridge/Downstream.js"
import { sessionQuestion } from "../bridge/translate.js"
import { isObject } from "#internal/protocol/messages"
import type { ElicitParams, ElicitResult, JsonObject } from "#internal/protocol/types"

interface Caller {
  /** `undefined` for a host that cannot be asked. */
  readonly host: Downstream | undefined
}

const Caller = Context.GenericTag<Caller>("effect-mcp-client/Caller")

const dismissed: ElicitResult = { action: "cancel" }

const isElicitResult = (answer: JsonObject): answer is ElicitResult =>
  ["accept", "decline", "cancel"].includes(String(answer.action)) && isObject(answer.content ?? {})

export class Questions {
  private readonly callers = new Set<Caller>()

  during<A, E, R>(call: Effect.Effect<A, E, R>, host: Downstream | undefined): Effect.Effect<A, E, R> {
    const caller = { host }
    return Effect.acquireUseRelease(
      Effect.sync(() => this.callers.add(caller)),
      () => Effect.provideService(call, Caller, caller),
      () => Effect.sync(() => this.callers.delete(caller))
    )
  }

  /** Over stdio a question does not say which call it is for. If it could be for either of two hosts, neither sees it. */
  readonly onElicit = (params: ElicitParams): Effect.Effect<ElicitResult, unknown> =>
    Effect.flatMap(Effect.serviceOption(Caller), (known) => {
      const hosts = [...new Set((Option.isSome(known) ? [known.value] : [...this.callers]).map(({ host }) => host))]
      const host = hosts.length === 1 ? hosts[0] : undefined
      if (host === undefined) return Effect.succeed(dismissed)
      const question = sessionQuestion({ jsonrpc: "2.0", id: 0, method: "elicitation/create", params })
      return Effect.map(host.ask(question), (answer) => (isElicitResult(answer) ? answer : dismissed))
    })
}
