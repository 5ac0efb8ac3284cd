/** In 2025-11-25 it is the client that asks for a task. It does so for the tools that can be called in no other way. */
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type { CallError } from "../../../McpError.js"
import { type Era, type RequiredTasks, sessionEra } from "../../client/Era.js"
import { listAside } from "../../client/lists.js"
import { outdates } from "../../protocol/freshness.js"
import { limits } from "../../protocol/limits.js"
import { Code, objectOr } from "../../protocol/messages.js"
import { asCreated, lists } from "../../protocol/results.js"
import type { JsonObject } from "../../protocol/types.js"
import type { Core } from "../../connection/Core.js"

/** The specification has two codes for a call that should have asked for a task. The official SDK puts one in a result. */
const mayWantTask = (outcome: Result.Result<JsonObject, CallError>): boolean => {
  if (Result.isFailure(outcome)) {
    const error = outcome.failure
    return error._tag === "RpcError" && (error.code === Code.methodNotFound || error.code === Code.invalidRequest)
  }
  const { content, isError } = outcome.success
  const { text } = objectOr(isError === true && Array.isArray(content) && content[0])
  return typeof text === "string" && text.startsWith(`MCP error ${Code.methodNotFound}:`)
}

export const withRequiredTasks = (core: Pick<Core, "hub" | "settings">): Era => {
  /** From the lists that have passed by, since the last change. */
  const required = new Set<unknown>()
  core.hub.observe((notification) => outdates(notification, lists.tools) && required.clear())
  const learn = ({ tools }: JsonObject) => {
    for (const { execution, name } of Array.isArray(tools) ? tools.map(objectOr) : []) {
      if (objectOr(execution).taskSupport === "required") required.add(name)
      else required.delete(name)
    }
  }
  const send: RequiredTasks["send"] = (requester, call, method, params) => {
    const plain = requester.sender.send(call, method, params)
    if (method === lists.tools.method) return Effect.tap(plain, (page) => Effect.sync(() => learn(page)))
    // Whoever asks for a task through `request` follows it too.
    if (method !== "tools/call" || !params || params.task) return plain
    const asTask = Effect.map(requester.sender.send(call, method, { ...params, task: {} }), asCreated)
    if (required.has(params.name)) return asTask
    return Effect.gen(function* () {
      const outcome = yield* Effect.result(plain)
      if (!mayWantTask(outcome)) return yield* Effect.fromResult(outcome)
      // The error may be the tool's own. Only a list that requires a task shows that the server cannot have run it.
      yield* Effect.ignore(listAside(requester, call, lists.tools, { timeout: limits.asideTimeout }))
      if (!required.has(params.name)) return yield* Effect.fromResult(outcome)
      if (core.settings.trustHints && call.options.safe !== false) call.delivery.turnedAway()
      return yield* call.maySendAgain(method)
        ? Effect.andThen(call.permit ?? Effect.void, asTask)
        : Effect.fromResult(outcome)
    })
  }

  return { ...sessionEra, requiredTasks: { send } }
}
