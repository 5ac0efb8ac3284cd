/** How each era tells of a task's changes, asks its questions and gives its result. Both can always be polled. */
import * as Effect from "#compat/Effect"
import * as Fiber from "#compat/Fiber"
import * as Latch from "#compat/Latch"
import type { CallError } from "../../../McpError.js"
import { limits } from "../../protocol/limits.js"
import { acknowledgement, isObject, objectOr } from "../../protocol/messages.js"
import type { JsonObject, Notification, Task } from "../../protocol/types.js"
import { endless, openStream } from "../openStream.js"
import { pollInterval } from "./data.js"
import { answering } from "./questions.js"
import type { Form } from "./TaskLink.js"

const detailOf = new Map<unknown, string>([
  ["completed", "result"],
  ["failed", "error"],
  ["input_required", "inputRequests"]
])

/** A notification need not carry the result or the questions that go with its status. */
const isWhole = (change: JsonObject): boolean => {
  const detail = detailOf.get(change.status)
  return detail === undefined || isObject(change[detail])
}

/**
 * How long to rely on a server's announcements. Some servers agree to any filter and announce nothing, so until one has
 * come, polls only thin out. A stream can die in silence, so they never stop altogether.
 */
const trustFor = (sinceAgreed: number, heard: boolean): number =>
  Math.min(heard ? Infinity : sinceAgreed, limits.announcedTaskPoll)

/** No capability says whether a server announces a task's changes, so it is asked until it declines. */
export const statelessForm: Form = (link, tell) =>
  Effect.gen(function* () {
    const { call, handle, requester } = link
    const { taskId } = handle

    const declined = yield* Latch.make()
    const { lifetime } = requester.core
    /** When the server agreed to announce the changes, while that stream is open. */
    let agreedAt: number | undefined
    let heard = false
    const hear = ({ method, params = {} }: Notification) => {
      if (method === "notifications/tasks" && params.taskId === taskId) {
        heard = true
        tell(isWhole(params) ? params : undefined)
      }
      if (method !== acknowledgement) return
      agreedAt = [objectOr(params.notifications).taskIds].flat().includes(taskId) ? lifetime.now() : undefined
      // What changed before the stream opened was announced to nobody.
      if (agreedAt !== undefined) return tell()
      requester.listensToTasks = false
      Latch.openUnsafe(declined)
    }
    const listen = Effect.gen(function* () {
      while (requester.listensToTasks) {
        const stream = call.aside(requester.core, "subscriptions/listen", endless, (aside) =>
          openStream(
            requester,
            aside,
            "subscriptions/listen",
            { notifications: { taskIds: [taskId] } },
            {
              takes: (notification) => (hear(notification), true),
              missed: () => tell()
            }
          )
        )
        const ended = yield* Effect.result(Effect.raceFirst(stream, declined.await))
        if (ended._tag === "Failure" && ended.failure._tag === "RpcError") requester.listensToTasks = false
        if (agreedAt === undefined) return
        agreedAt = undefined
        tell()
        yield* Effect.sleep(limits.taskPoll)
      }
    })
    yield* Effect.forkScoped(listen)
    return {
      pause: (task) =>
        Math.max(pollInterval(task), agreedAt === undefined ? 0 : trustFor(lifetime.now() - agreedAt, heard)),
      attend: answering(link, tell),
      conclude: Effect.succeed
    }
  })

/**
 * In 2025-11-25 a server may announce some changes and not others, so polling keeps its pace. `tasks/result` waits for
 * the task's end, and brings its questions meanwhile as requests of the server's own.
 */
export const sessionForm: Form = (link, tell) =>
  Effect.gen(function* () {
    const hear = ({ method, params }: Notification) => {
      if (method === "notifications/tasks/status" && params?.taskId === link.handle.taskId) tell(params)
    }
    const stop = link.requester.core.hub.observe(hear)
    yield* Effect.addFinalizer(() => Effect.sync(stop))
    const collect = (task: Task): Effect.Effect<Task, CallError> =>
      link.insist(
        link.send("tasks/result", {}, endless).pipe(
          Effect.map((result): Task => ({ ...task, status: "completed", result })),
          // An error that is not an answer is a bridge's, which has lost the server.
          Effect.catchTag("RpcError", (error) => {
            const { code, data, delivery, message } = error
            return delivery === "answered"
              ? Effect.succeed<Task>({ ...task, status: "failed", error: { code, data, message } })
              : error
          })
        ),
        task
      )
    let collecting: Fiber.Fiber<Task, CallError> | undefined
    return {
      pause: pollInterval,
      attend: (task) =>
        Effect.gen(function* () {
          const ended = collecting && Fiber.pollUnsafe(collecting)
          // Nothing else would bring the questions, so the task could never end.
          if (ended) yield* ended
          if (task.status !== "input_required" || collecting) return
          collecting = yield* Effect.forkScoped(Effect.onExit(collect(task), () => Effect.sync(tell)))
        }),
      conclude: (task) =>
        task.status === "cancelled" ? Effect.succeed(task) : collecting ? Fiber.join(collecting) : collect(task)
    }
  })
