/** Tasks in both forms: the extension of 2026-07-28, and those that 2025-11-25 had in its core. */
import * as Effect from "effect/Effect"
import { Unsupported } from "../../../McpError.js"
import type { TaskOptions, Tasks } from "../../client/Extensions.js"
import type { Requester } from "../../client/Requester.js"
import { isObject } from "../../protocol/messages.js"
import type { ServerDescription, TaskHandle } from "../../protocol/types.js"
import { parseHandle, parseTask, withTasks } from "./data.js"
import { sessionForm, statelessForm } from "./forms.js"
import { withRequiredTasks } from "./required.js"
import { TaskLink } from "./TaskLink.js"

const hasSessionTasks = (server: ServerDescription | undefined): boolean =>
  !!server?.capabilities.tasks?.requests?.tools?.call

const link = (requester: Requester, handle: TaskHandle, options: TaskOptions): TaskLink =>
  new TaskLink(requester, handle, options, requester.era.name === "session" ? sessionForm : statelessForm)

export const tasks: Tasks = {
  declare: withTasks,
  inSession: (core, server) => (hasSessionTasks(server) ? withRequiredTasks(core, tasks) : undefined),
  handleOf: ({ core }, created) => Effect.map(parseTask(created, core.known.origin), ({ handle }) => handle),
  follow: (requester, created, options, startedAt) =>
    Effect.flatMap(parseTask(created, requester.core.known.origin), (task) =>
      link(requester, task.handle, options).await(task, startedAt)
    ),
  ifCreated: (requester, reply, options, follows, startedAt) => {
    if (!isObject(reply.task) || typeof reply.task.taskId !== "string") return Effect.succeed(reply)
    const created = { ...reply.task, resultType: "task" }
    return follows ? tasks.follow(requester, created, options, startedAt) : Effect.succeed(created)
  },
  open: (requester, handle, options = {}) =>
    Effect.flatMap(parseHandle(handle, requester.core.known.origin), (parsed) =>
      requester.era.name === "stateless" || hasSessionTasks(requester.core.known.server)
        ? Effect.succeed(link(requester, parsed, options))
        : new Unsupported({
            message: "Tasks need a server that speaks MCP 2026-07-28, or that declares the tasks of 2025-11-25.",
            delivery: "not-run"
          })
    )
}
