/** The data of the Tasks extension. */
import * as Result from "#compat/Result"
import { type InvalidOption, InvalidResult, type RpcError, Unanswered } from "../../../McpError.js"
import { invalidOption, rpcError } from "../../protocol/errors.js"
import { nearest } from "../../protocol/values/largeIntegers.js"
import { limits } from "../../protocol/limits.js"
import { errorOf, isObject, objectOr } from "../../protocol/messages.js"
import { excerpt, shown } from "../../protocol/values/text.js"
import type { JsonObject, ServerDescription, Task, TaskHandle, TaskStatus } from "../../protocol/types.js"

export const withTasks = (capabilities: JsonObject): JsonObject => ({
  ...capabilities,
  extensions: { "io.modelcontextprotocol/tasks": {}, ...objectOr(capabilities.extensions) }
})

const statuses = new Set<unknown>(["working", "input_required", "completed", "failed", "cancelled"])

const isStatus = (value: unknown): value is TaskStatus => statuses.has(value)

const malformed = (problem: string) =>
  Result.fail(new InvalidResult({ message: `The server's task ${problem}.`, delivery: "unknown" }))

/** From the result of `tools/call` or of `tasks/get`. */
export const parseTask = (result: JsonObject, origin: string | undefined): Result.Result<Task, InvalidResult> => {
  const { status, statusMessage, taskId } = result
  if (typeof taskId !== "string" || taskId === "") return malformed("has no id")
  if (!isStatus(status)) return malformed(`has the unknown status ${shown(status)}`)
  return Result.succeed({
    ...result,
    handle: { version: 1, taskId, ...(origin !== undefined && { origin }) },
    status,
    statusMessage: typeof statusMessage === "string" ? statusMessage : undefined
  })
}

export const hasEnded = ({ status }: Task): boolean => status !== "working" && status !== "input_required"

/** What a call would have given, had the task that has ended been none. */
export const outcomeOf = (task: Task): Result.Result<JsonObject, RpcError | Unanswered | InvalidResult> => {
  const { result, status, statusMessage } = task
  if (status === "completed") return isObject(result) ? Result.succeed(result) : malformed("completed without a result")
  const error = status === "failed" && errorOf({ error: task.error || statusMessage || "The task failed" })
  if (error) return Result.fail(rpcError(error))
  const message = `The task was cancelled at the server. ${excerpt(statusMessage ?? "")}`.trim()
  return Result.fail(new Unanswered({ message, delivery: "unknown" }))
}

/** 2025-11-25 calls it `pollInterval`. */
export const pollInterval = (task: JsonObject): number => {
  const suggested = nearest(task.pollIntervalMs ?? task.pollInterval)
  return typeof suggested === "number"
    ? Math.min(Math.max(suggested, limits.shortestTaskPoll), limits.serverPause)
    : limits.taskPoll
}

const unusable = (message: string) => Result.fail(invalidOption(message))

/** Checks a handle, which has usually been through a file. A server may take the id for a credential. */
export const parseHandle = (given: unknown, here: string | undefined): Result.Result<TaskHandle, InvalidOption> => {
  if (typeof given === "string")
    return unusable("The task handle is text. Give the object that JSON.parse makes of it.")
  const { origin, taskId, version } = objectOr(given)
  if (typeof version === "number" && version > 1) {
    return unusable(`The task handle has format ${version}, and this release reads format 1. Upgrade.`)
  }
  if (version !== 1 || typeof taskId !== "string" || taskId === "") {
    return unusable("This is not a task handle. Give the handle member of a task, unchanged.")
  }
  if ((origin ?? undefined) === here) return Result.succeed({ version, taskId, origin: here })
  const [from, to] = [origin, here].map((place) => excerpt(String(place ?? "a server without a URL"), 100))
  return unusable(`The task was started at ${from}, so its id is not sent to ${to}.`)
}

export const hasSessionTasks = (server: ServerDescription | undefined): boolean =>
  !!server?.capabilities.tasks?.requests?.tools?.call
