import * as Effect from "effect/Effect"
import type { ClientTransport, SendOptions } from "../../ClientTransport.js"
import { type CallError, type NotifyError, type RpcError, Unsupported } from "../../McpError.js"
import type { Handlers, ServerRequestHandler } from "../../ServerRequestHandler.js"
import { invalidResult } from "../protocol/errors.js"
import { objectOr } from "../protocol/messages.js"
import { shown } from "../protocol/text.js"
import type { JsonObject, Task } from "../protocol/types.js"
import { withOwnHandler } from "./questions/ownHandler.js"
import { offerVisits, requiresVisits } from "./questions/urlRequired.js"
import type { Core } from "../connection/Core.js"
import type { Era } from "./Era.js"
import type { EraWatch } from "./EraWatch.js"
import { supplyInput } from "./inputRounds.js"
import { type Journal, noJournal } from "./Journal.js"
import type { Tasks } from "./Extensions.js"

export interface CallOptions extends Omit<SendOptions, "onNotification"> {
  /** Added to the request's `_meta`. */
  readonly meta?: JsonObject | undefined
  /** Runs if the call becomes a task, and whenever the task's status or its message changes. */
  readonly onTask?: ((task: Task) => Effect.Effect<unknown, unknown>) | undefined
  /** Names the call in the client's journal. The same key again, from any process, does not run the tool again. */
  readonly key?: string | undefined
  /** Answers this call's forms and URLs, in place of the client's handler. */
  readonly onElicit?: Handlers["onElicit"]
}

/** What the client's own parts can set beside a caller's options. */
export interface CallSettings extends CallOptions {
  /** A round that asks a person is given as the server described it. */
  readonly returnsQuestions?: boolean | undefined
  /** It is being sent again after error -32042, whose URLs are not offered twice. */
  readonly visited?: boolean | undefined
}

type Result = Effect.Effect<JsonObject, CallError>

/** Makes a request the way that the server's era wants it, and sees it through to its final result. */
export class Requester {
  /** There is none where the revision is pinned. */
  watch: EraWatch | undefined
  /** Set while a subscriber's listener is opening. It would miss what a call made now sets off. */
  headStart: Effect.Effect<unknown> | undefined
  journal: Journal = noJournal
  /** A stream may be opened for the changes of a task. It ends once the server has declined one. */
  listensToTasks = true

  constructor(
    readonly transport: ClientTransport,
    readonly core: Core,
    private readonly handler: ServerRequestHandler,
    public era: Era,
    private readonly tasks?: Tasks
  ) {}

  /** With `follows` off, a task is given as the server described it. */
  call(method: string, params: JsonObject | undefined, options?: CallSettings, follows = true): Result {
    if (options?.onElicit) return withOwnHandler(this, options, (rest) => this.call(method, params, rest, follows))
    if (options?.key !== undefined) {
      return this.journal.call({ key: options.key, method, params, options: { ...options, key: undefined }, follows })
    }
    return Effect.suspend(() => {
      const { era, headStart } = this
      if (headStart) return Effect.zipRight(headStart, this.call(method, params, options, follows))
      const stamped = era.stamp(params, options?.meta)
      const sent = era.send(this, method, stamped, options, follows)
      const inNewEra = (error: CallError): Result =>
        requiresVisits(error)
          ? this.afterVisits(error, method, params, options, follows)
          : Effect.flatMap(
              this.watch?.sendsAgain(error, era.name, method, options?.safe) ?? Effect.succeed(false),
              (again) =>
                again
                  ? this.call(method === era.ping ? this.era.ping : method, params, options, follows)
                  : Effect.fail(error)
            )
      if (era.name === "session") return Effect.catchAll(sent, inNewEra)
      const startedAt = this.core.lifetime.now()
      const finish = (result: JsonObject): Result => {
        if (result.resultType !== "task" || method !== "tools/call" || !this.tasks) return complete(method, result)
        return follows ? this.tasks.follow(this, result, options ?? {}, startedAt) : Effect.succeed(result)
      }
      return Effect.matchEffect(sent, {
        onFailure: inNewEra,
        onSuccess: (result) =>
          result.resultType === "input_required"
            ? Effect.flatMap(supplyInput(this, { method, params: stamped, options, startedAt }, result), (last) =>
                last.resultType === "input_required" ? Effect.succeed(last) : finish(last)
              )
            : finish(result)
      })
    })
  }

  notify(method: string, params?: JsonObject): Effect.Effect<void, NotifyError> {
    return Effect.suspend(() => this.transport.notify(method, this.era.stamp(params)))
  }

  /** Runs the handler for one of the `inputRequests` of a stateless server. */
  answer(id: string, asked: unknown): Effect.Effect<JsonObject, RpcError> {
    const { method, params } = objectOr(asked)
    const request = { jsonrpc: "2.0", id, method: typeof method === "string" ? method : "", params: objectOr(params) }
    return this.core.inTurn(Effect.suspend(() => this.handler.handle(request)))
  }

  /** A bridge passes the error on to its host. */
  private afterVisits(error: RpcError, ...[method, params, options, follows]: Parameters<Requester["call"]>): Result {
    if (options?.visited || !this.core.owner.isClient) return Effect.fail(error)
    return Effect.flatMap(offerVisits(this, error, method, options), (again) =>
      again ? this.call(method, params, { ...options, visited: true }, follows) : Effect.fail(error)
    )
  }
}

const complete = (method: string, result: JsonObject): Result => {
  const { resultType } = result
  if (resultType === "complete" || resultType === undefined || resultType === null) return Effect.succeed(result)
  if (resultType === "task")
    return invalidResult(`${method} gave a task, which the client did not offer to follow.`, result)
  const message = `${method} gave a result of the unknown type ${shown(resultType)}.`
  return new Unsupported({ message, result, delivery: "answered" })
}
