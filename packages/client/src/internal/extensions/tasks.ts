/** Follows a task by polling, which is the one way that every server with tasks must offer. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type CallError, Unsupported } from "../../McpError.js"
import { objectOr } from "../protocol/messages.js"
import { retryAfter } from "../protocol/responses.js"
import { isPassing } from "../protocol/retry.js"
import { hasEnded, outcomeOf, parseHandle, parseTask, pollInterval } from "../protocol/tasks.js"
import type { JsonObject, Task, TaskHandle } from "../protocol/types.js"
import type { Requester, CallOptions } from "../client/Requester.js"
import type { Deadline } from "../runtime/Deadline.js"
import { withDelivery } from "../protocol/errors.js"
import { allowanceOf } from "../runtime/settings.js"

export type TaskOptions = Pick<CallOptions, "headers" | "maxTimeout" | "meta" | "onTask" | "timeout">

const mayPass = (error: CallError): boolean =>
  error._tag !== "RpcError" && error._tag !== "InvalidResult" && isPassing(error)

/** One task at the server, for one caller. */
export class TaskLink {
  private readonly answered = new Set<string>()
  private reported: Task | undefined

  constructor(
    private readonly requester: Requester,
    private readonly handle: TaskHandle,
    private readonly options: TaskOptions
  ) {}

  static of(requester: Requester, handle: unknown, options: TaskOptions = {}): Effect.Effect<TaskLink, CallError> {
    return Effect.flatMap(parseHandle(handle, requester.session.origin), (parsed) =>
      requester.stamp
        ? Effect.succeed(new TaskLink(requester, parsed, options))
        : new Unsupported({ message: "Tasks need a server that speaks MCP 2026-07-28.", delivery: "not-run" })
    )
  }

  get(): Effect.Effect<Task, CallError> {
    const { origin, taskId } = this.handle
    return Effect.flatMap(this.send("tasks/get"), (result) => parseTask({ ...result, taskId }, origin))
  }

  cancel(): Effect.Effect<void, CallError> {
    return Effect.asVoid(this.send("tasks/cancel"))
  }

  /** The task's result. `seed` is what the call that created it said, and `startedAt` when that call began. */
  await(seed?: Task, startedAt?: number): Effect.Effect<JsonObject, CallError> {
    const { lifetime, settings } = this.requester.session
    const allowance = allowanceOf(settings, this.options)
    if ("_tag" in allowance) return Effect.fail(allowance)
    const ended = lifetime.run("The task", allowance, (deadline) => {
      if (startedAt !== undefined) deadline.endBy(startedAt + allowance.total)
      return deadline.guard(this.poll(deadline, seed))
    })
    // The tool has been started, whatever became of a request about it.
    const explained = Effect.mapError(ended, (error) => withDelivery(error, "unknown"))
    return Effect.flatMap(seed ? Effect.onError(explained, () => this.abandon()) : explained, outcomeOf)
  }

  /** Waits for the server's word, since the client is often closed straight after an interruption. */
  private abandon(): Effect.Effect<void> {
    const { closeTimeout } = this.requester.session.settings
    const briefly = { ...this.options, timeout: closeTimeout, maxTimeout: closeTimeout }
    return Effect.ignore(new TaskLink(this.requester, this.handle, briefly).cancel())
  }

  private poll(deadline: Deadline, seed: Task | undefined): Effect.Effect<Task, CallError> {
    return Effect.gen(this, function* () {
      // A seed need not carry the result or the questions that go with its status.
      if (seed) yield* deadline.holding(this.report(seed))
      if (seed?.status === "working") yield* deadline.holding(Effect.sleep(pollInterval(seed)))
      for (let last: JsonObject = seed ?? {}; ;) {
        const task = yield* this.insist(this.get(), last)
        last = task
        yield* deadline.holding(this.report(task))
        if (hasEnded(task)) return task
        for (const [key, request] of Object.entries(objectOr(task.inputRequests))) {
          // A question can show in later polls too, since the server need not apply an answer at once.
          if (this.answered.has(key)) continue
          const inputResponses = yield* deadline.holding(this.requester.answerAll({ [key]: request }))
          yield* this.insist(this.send("tasks/update", { inputResponses }), task)
          this.answered.add(key)
        }
        yield* deadline.holding(Effect.sleep(pollInterval(task)))
      }
    })
  }

  /** A task outlives an outage, so a request about it is repeated until the deadline says otherwise. */
  private insist<A>(request: Effect.Effect<A, CallError>, task: JsonObject): Effect.Effect<A, CallError> {
    return Effect.gen(this, function* () {
      for (;;) {
        const outcome = yield* Effect.either(request)
        if (Either.isRight(outcome) || !mayPass(outcome.left)) return yield* outcome
        const { left: error } = outcome
        const asked = error._tag === "Refused" && retryAfter(error.headers, this.requester.session.lifetime.now())
        yield* Effect.sleep(Math.max(pollInterval(task), asked || 0))
      }
    })
  }

  private report(task: Task): Effect.Effect<unknown> {
    const { options, reported } = this
    const { onTask } = options
    this.reported = task
    if (!onTask || (reported?.status === task.status && reported.statusMessage === task.statusMessage)) {
      return Effect.void
    }
    return Effect.catchAllCause(
      Effect.suspend(() => onTask(task)),
      (cause) => Effect.logWarning("An MCP callback failed", cause)
    )
  }

  /** Each of the three methods does no more for being sent twice. */
  private send(method: string, params?: JsonObject): Effect.Effect<JsonObject, CallError> {
    const { headers, maxTimeout, meta, timeout } = this.options
    const options = { headers, maxTimeout, meta, timeout, safe: true }
    return this.requester.call(method, { taskId: this.handle.taskId, ...params }, options)
  }
}
