import * as Effect from "effect/Effect"
import type { ClientTransport, SendOptions } from "../../ClientTransport.js"
import { type CallError, InvalidResult, type RpcError, TooLarge, Unsupported } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { Meta, objectOr } from "../protocol/messages.js"
import { parseTask } from "../protocol/tasks.js"
import { excerpt } from "../protocol/text.js"
import type { JsonObject, Task } from "../protocol/types.js"
import type { ServerRequestHandler } from "../../ServerRequestHandler.js"
import type { Session } from "../../Session.js"
import { withDelivery } from "../protocol/errors.js"
import { allowanceOf } from "../runtime/settings.js"
// eslint-disable-next-line no-restricted-imports -- The client follows tasks itself.
import { TaskLink } from "../extensions/tasks.js"

export interface CallOptions extends Omit<SendOptions, "onNotification"> {
  /** Added to the request's `_meta`. */
  readonly meta?: JsonObject | undefined
  /** Runs if the call becomes a task, and whenever the task's status or its message changes. */
  readonly onTask?: ((task: Task) => Effect.Effect<unknown, unknown>) | undefined
}

type Result = Effect.Effect<JsonObject, CallError>

/** Makes a request the way that the server's era wants it, and sees it through to its final result. */
export class Requester {
  constructor(
    readonly transport: ClientTransport,
    readonly session: Session,
    private readonly handler: ServerRequestHandler,
    /** `undefined` in the session era. */
    readonly stamp: JsonObject | undefined
  ) {}

  /** With `follows` off, a task is given as the server described it. */
  call(method: string, params: JsonObject | undefined, options?: CallOptions, follows = true): Result {
    if (!this.stamp && !options?.meta) return this.transport.send(method, params, options)
    return Effect.suspend(() => {
      const startedAt = this.session.lifetime.now()
      const stamped = this.stamped(params, options?.meta)
      const finish = (result: JsonObject): Result => {
        if (result.resultType !== "task" || method !== "tools/call") return this.complete(method, result)
        return follows ? this.follow(result, options ?? {}, startedAt) : Effect.succeed(result)
      }
      return Effect.flatMap(this.transport.send(method, stamped, options), (result) =>
        result.resultType === "input_required"
          ? Effect.flatMap(this.supplyInput(method, stamped, options ?? {}, result, startedAt), finish)
          : finish(result)
      )
    })
  }

  stamped(params: JsonObject | undefined, meta?: JsonObject): JsonObject {
    const { logLevel } = this.session
    const level = this.stamp && logLevel && { [Meta.logLevel]: logLevel }
    const own = params?._meta
    return {
      ...params,
      _meta: level || own || meta ? { ...this.stamp, ...level, ...objectOr(own), ...meta } : this.stamp
    }
  }

  /** Runs the handler for each of `inputRequests`, one at a time, since a person may be behind it. */
  answerAll(inputRequests: unknown): Effect.Effect<JsonObject, RpcError> {
    const answer = ([id, asked]: readonly [string, unknown]) => {
      const { method, params } = objectOr(asked)
      const request = { jsonrpc: "2.0", id, method: String(method), params: objectOr(params) }
      return Effect.map(this.handler.handle(request), (result) => [id, result] as const)
    }
    return Effect.map(Effect.forEach(Object.entries(objectOr(inputRequests)), answer), Object.fromEntries)
  }

  private follow(created: JsonObject, options: CallOptions, startedAt: number): Result {
    return Effect.flatMap(parseTask(created, this.session.origin), (task) =>
      new TaskLink(this, task.handle, options).await(task, startedAt)
    )
  }

  private complete(method: string, result: JsonObject): Result {
    const { resultType } = result
    if (resultType === "complete" || resultType === undefined || resultType === null) return Effect.succeed(result)
    if (resultType === "task") {
      const message = `${method} gave a task, which only tools/call may.`
      return Effect.fail(new InvalidResult({ message, delivery: "answered" }))
    }
    const message = `${method} gave a result of the unknown type "${excerpt(String(resultType), 60)}".`
    return Effect.fail(new Unsupported({ message, delivery: "answered" }))
  }

  private supplyInput(
    method: string,
    params: JsonObject,
    options: CallOptions,
    first: JsonObject,
    startedAt: number
  ): Result {
    const { lifetime, settings } = this.session
    const rounds = Effect.gen(this, function* () {
      let result = first
      for (let round = 1; result.resultType === "input_required"; round++) {
        const { inputRequests, requestState } = result
        if (round > limits.inputRounds) {
          const message = `${method} still asks for input after the limit of ${limits.inputRounds} rounds.`
          return yield* new TooLarge({ message, limit: limits.inputRounds, delivery: "unknown" })
        }
        if (!inputRequests && typeof requestState !== "string") {
          return yield* new InvalidResult({
            message: `${method} asks for input and does not say which.`,
            delivery: "answered"
          })
        }
        const inputResponses = inputRequests ? yield* this.answerAll(inputRequests) : undefined
        // With nothing asked, the server is being polled.
        if (!inputRequests && round > 1) yield* Effect.sleep(Math.min(250, 10 * 2 ** round))
        const retry = { ...params, inputResponses, requestState: requestState ?? undefined }
        result = yield* this.transport.send(method, retry, options)
      }
      // It depends on the answers, so no cache may keep it.
      return result.ttlMs && result.resultType !== "task" ? { ...result, ttlMs: 0 } : result
    })
    const allowance = allowanceOf(settings, options)
    if ("_tag" in allowance) return Effect.fail(allowance)
    return lifetime.run(method, { idle: Infinity, total: allowance.total }, (deadline) => {
      deadline.delivery = "unknown"
      deadline.endBy(startedAt + allowance.total)
      // The earlier rounds reached the tool, whatever became of this one.
      return Effect.mapError(deadline.guard(rounds), (error) =>
        error.delivery === "not-run" ? withDelivery(error, "unknown") : error
      )
    })
  }
}
