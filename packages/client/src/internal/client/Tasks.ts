/** The seam through which `McpClient.ts` hands the client the Tasks extension. */
import type * as Effect from "effect/Effect"
import type { CallError } from "../../McpError.js"
import type { JsonObject, Task, TaskHandle } from "../protocol/types.js"
import type { CallOptions, Requester } from "./Requester.js"

export type TaskOptions = Pick<CallOptions, "headers" | "maxTimeout" | "meta" | "onTask" | "timeout">

export interface Tasks {
  /** The client's capabilities, with the extension among them. */
  declare(capabilities: JsonObject): JsonObject
  /** The handle in the result of a call that has become a task. */
  handleOf(requester: Requester, created: JsonObject): Effect.Effect<TaskHandle, CallError>
  /** Sees such a call through to its result. */
  follow(
    requester: Requester,
    created: JsonObject,
    options: CallOptions,
    startedAt: number
  ): Effect.Effect<JsonObject, CallError>
  open(requester: Requester, handle: unknown, options?: TaskOptions): Effect.Effect<OpenTask, CallError>
}

export interface OpenTask {
  get(): Effect.Effect<Task, CallError>
  cancel(): Effect.Effect<void, CallError>
  await(): Effect.Effect<JsonObject, CallError>
}
