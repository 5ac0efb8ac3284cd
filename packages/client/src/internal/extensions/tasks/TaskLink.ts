import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { CallError } from "../../../McpError.js"
import type { OpenTask, TaskOptions } from "../../client/Extensions.js"
import type { Requester } from "../../client/Requester.js"
import type { RequestSettings } from "../../connection/Attempt.js"
import { withDelivery } from "../../protocol/errors.js"
import { limits } from "../../protocol/limits.js"
import { isPassing, retryAfter } from "../../protocol/responses.js"
import type { JsonObject, Task, TaskHandle } from "../../protocol/types.js"
import { Feed } from "../../runtime/Feed.js"
import type { Deadline } from "../../runtime/Deadline.js"
import { invoke } from "../../runtime/CallbackFeed.js"
import { allowanceOf } from "../../runtime/settings.js"
import { hasEnded, outcomeOf, parseTask, pollInterval } from "./data.js"

/** Takes a change of the task that came unasked. With nothing, it says that the task must be read again. */
export type Tell = (change?: JsonObject) => void

/** What the two forms of tasks do differently, while one task is followed. */
export interface Watch {
  /** How long to wait for a change before polling. */
  pause(task: Task): number
  /** Sees to the questions of a task that goes on. */
  attend(task: Task, deadline: Deadline): Effect.Effect<void, CallError, Scope.Scope>
  /** A task that has ended, with its `result` or its `error`. */
  conclude(task: Task): Effect.Effect<Task, CallError>
}

export type Form = (link: TaskLink, tell: Tell) => Effect.Effect<Watch, never, Scope.Scope>

/** One task at the server, for one caller. */
export class TaskLink implements OpenTask {
  private reported: Task | undefined

  constructor(
    readonly requester: Requester,
    readonly handle: TaskHandle,
    readonly options: TaskOptions,
    private readonly form: Form
  ) {}

  get(): Effect.Effect<Task, CallError> {
    return Effect.flatMap(this.send("tasks/get"), (result) => this.parse(result))
  }

  cancel(): Effect.Effect<void, CallError> {
    return Effect.asVoid(this.send("tasks/cancel"))
  }

  /** The task's result. `seed` is what the call that created it said, and `startedAt` when that call began. */
  await(seed?: Task, startedAt?: number): Effect.Effect<JsonObject, CallError> {
    const { lifetime, settings } = this.requester.core
    const allowance = allowanceOf(settings, this.options)
    if (Either.isLeft(allowance)) return Effect.fail(allowance.left)
    const ended = lifetime.run("The task", allowance.right, (deadline) => {
      if (startedAt !== undefined) deadline.endBy(startedAt + allowance.right.total)
      return deadline.guard(Effect.scoped(this.follow(deadline, seed)))
    })
    // The tool has been started, whatever became of a request about it.
    const explained = Effect.mapError(ended, (error) => withDelivery(error, "unknown"))
    return Effect.flatMap(
      seed ? Effect.onError(explained, (cause) => this.abandon(Cause.isInterrupted(cause))) : explained,
      outcomeOf
    )
  }

  /** A task outlives an outage, so a request about it is repeated until the deadline says otherwise. */
  insist<A>(request: Effect.Effect<A, CallError>, task: JsonObject): Effect.Effect<A, CallError> {
    return Effect.gen(this, function* () {
      for (;;) {
        const outcome = yield* Effect.either(request)
        if (Either.isRight(outcome) || !isPassing(outcome.left)) return yield* outcome
        const { left: error } = outcome
        const asked = error._tag === "Refused" && retryAfter(error.headers, yield* Clock.currentTimeMillis)
        yield* Effect.sleep(Math.max(pollInterval(task), asked || 0))
      }
    })
  }

  /** No method of tasks does more for being sent twice. */
  send(method: string, params?: JsonObject, settings?: RequestSettings): Effect.Effect<JsonObject, CallError> {
    const { headers, maxTimeout, meta, timeout } = this.options
    const options = { headers, maxTimeout, meta, timeout, safe: true, ...settings }
    return this.requester.call(method, { taskId: this.handle.taskId, ...params }, options)
  }

  private parse(described: JsonObject) {
    return parseTask({ ...described, taskId: this.handle.taskId }, this.handle.origin)
  }

  /** The client is often closed straight after an interruption, and then waits for this. Closing alone ends no task. */
  private abandon(parting: boolean): Effect.Effect<void> {
    const { closeTimeout } = this.requester.core.settings
    return Effect.ignore(this.send("tasks/cancel", {}, { timeout: closeTimeout, maxTimeout: closeTimeout, parting }))
  }

  private follow(deadline: Deadline, seed: Task | undefined): Effect.Effect<Task, CallError, Scope.Scope> {
    return Effect.gen(this, function* () {
      const changes = new Feed<JsonObject | undefined>()
      const watch = yield* this.form(this, (change) => {
        changes.push(change, 0)
        if (changes.size > limits.taskChanges) changes.shift()
      })
      const next = Effect.orDie(changes.take())
      const poll = (last: JsonObject) => this.insist(this.get(), last)
      const after = (last: Task) =>
        Effect.flatMap(deadline.pausing(Effect.timeoutOption(next, watch.pause(last))), (change) => {
          const told = Option.getOrUndefined(change)
          return told ? Effect.orElse(this.parse(told), () => poll(last)) : poll(last)
        })
      // A seed need not carry the result or the questions that go with its status.
      if (seed) yield* deadline.pausing(this.report(seed))
      for (let task = yield* seed?.status === "working" ? after(seed) : poll(seed ?? {}); ; task = yield* after(task)) {
        deadline.renew()
        yield* deadline.pausing(this.report(task))
        if (hasEnded(task)) return yield* watch.conclude(task)
        yield* watch.attend(task, deadline)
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
    return Effect.suspend(() => invoke(onTask, task) ?? Effect.void)
  }
}
