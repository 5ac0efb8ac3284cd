/** Follows a task by polling, which is the one way that every server with tasks must offer. */
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type CallError, Unsupported } from "../../McpError.js"
import { objectOr } from "../protocol/messages.js"
import { isPassing, retryAfter } from "../protocol/responses.js"
import { hasEnded, outcomeOf, parseHandle, parseTask, pollInterval, withTasks } from "./taskData.js"
import type { JsonObject, Task, TaskHandle } from "../protocol/types.js"
import type { Requester } from "../client/Requester.js"
import type { OpenTask, TaskOptions, Tasks } from "../client/Tasks.js"
import type { RequestSettings } from "../connection/Attempt.js"
import { invoke } from "../runtime/Drain.js"
import type { Deadline } from "../runtime/Deadline.js"
import { withDelivery } from "../protocol/errors.js"
import { allowanceOf } from "../runtime/settings.js"

/** One task at the server, for one caller. */
class TaskLink implements OpenTask {
  private readonly answered = new Set<string>()
  private reported: Task | undefined

  constructor(
    private readonly requester: Requester,
    private readonly handle: TaskHandle,
    private readonly options: TaskOptions
  ) {}

  get(): Effect.Effect<Task, CallError> {
    const { origin, taskId } = this.handle
    return Effect.flatMap(this.send("tasks/get"), (result) => parseTask({ ...result, taskId }, origin))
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
      return deadline.guard(this.poll(deadline, seed))
    })
    // The tool has been started, whatever became of a request about it.
    const explained = Effect.mapError(ended, (error) => withDelivery(error, "unknown"))
    return Effect.flatMap(
      seed ? Effect.onError(explained, (cause) => this.abandon(Cause.isInterrupted(cause))) : explained,
      outcomeOf
    )
  }

  /** The client is often closed straight after an interruption, and then waits for this. Closing alone ends no task. */
  private abandon(parting: boolean): Effect.Effect<void> {
    const { closeTimeout } = this.requester.core.settings
    return Effect.ignore(this.send("tasks/cancel", {}, { timeout: closeTimeout, maxTimeout: closeTimeout, parting }))
  }

  private poll(deadline: Deadline, seed: Task | undefined): Effect.Effect<Task, CallError> {
    return Effect.gen(this, function* () {
      // A seed need not carry the result or the questions that go with its status.
      if (seed) yield* deadline.pausing(this.report(seed))
      if (seed?.status === "working") yield* deadline.pausing(Effect.sleep(pollInterval(seed)))
      for (let last: JsonObject = seed ?? {}; ;) {
        const task = yield* this.insist(this.get(), last)
        last = task
        deadline.renew()
        yield* deadline.pausing(this.report(task))
        if (hasEnded(task)) return task
        for (const [key, request] of Object.entries(objectOr(task.inputRequests))) {
          // A question can show in later polls too, since the server need not apply an answer at once.
          if (this.answered.has(key)) continue
          const inputResponses = { [key]: yield* deadline.pausing(this.requester.answer(key, request)) }
          yield* this.insist(this.send("tasks/update", { inputResponses }), task)
          this.answered.add(key)
        }
        yield* deadline.pausing(Effect.sleep(pollInterval(task)))
      }
    })
  }

  /** A task outlives an outage, so a request about it is repeated until the deadline says otherwise. */
  private insist<A>(request: Effect.Effect<A, CallError>, task: JsonObject): Effect.Effect<A, CallError> {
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

  private report(task: Task): Effect.Effect<unknown> {
    const { options, reported } = this
    const { onTask } = options
    this.reported = task
    if (!onTask || (reported?.status === task.status && reported.statusMessage === task.statusMessage)) {
      return Effect.void
    }
    return Effect.suspend(() => invoke(onTask, task) ?? Effect.void)
  }

  /** Each of the three methods does no more for being sent twice. */
  private send(method: string, params?: JsonObject, settings?: RequestSettings): Effect.Effect<JsonObject, CallError> {
    const { headers, maxTimeout, meta, timeout } = this.options
    const options = { headers, maxTimeout, meta, timeout, safe: true, ...settings }
    return this.requester.call(method, { taskId: this.handle.taskId, ...params }, options)
  }
}

export const tasks: Tasks = {
  declare: withTasks,
  handleOf: ({ core }, created) => Effect.map(parseTask(created, core.known.origin), ({ handle }) => handle),
  follow: (requester, created, options, startedAt) =>
    Effect.flatMap(parseTask(created, requester.core.known.origin), (task) =>
      new TaskLink(requester, task.handle, options).await(task, startedAt)
    ),
  open: (requester, handle, options = {}) =>
    Effect.flatMap(parseHandle(handle, requester.core.known.origin), (parsed) =>
      requester.era.name === "stateless"
        ? Effect.succeed(new TaskLink(requester, parsed, options))
        : new Unsupported({ message: "Tasks need a server that speaks MCP 2026-07-28.", delivery: "not-run" })
    )
}
