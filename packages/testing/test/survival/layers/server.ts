/** The one server that every tenant uses: its tools, its extensions and what can befall it. */
import { Context, Effect, Layer, Semaphore } from "#test/effect"
import { McpError, type Protocol, Wire } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { makeEvents } from "./events.js"
import { faultsOf } from "./faults.js"
import { makeGateway, type Stamp } from "./gateway.js"
import { isTask, type Plan } from "./scenario.js"
import type { Run, Story } from "./story.js"
import { form, makeTasks } from "./tasks.js"

export const uri = "note:1"

export const resultText = ({ job, tenant }: Pick<Run, "job" | "tenant">) => `${job} for ${tenant}`

const names: ReadonlyArray<Plan["tool"]> = ["write", "ask", "task", "asking-task", "read", "barred"]

const changes = { listChanged: true, subscribe: true }

const capabilities = {
  stateless: { extensions: { "io.modelcontextprotocol/tasks": {}, "io.modelcontextprotocol/events": {} } },
  session: { tasks: { cancel: {}, requests: { tools: { call: {} } } } }
}

export const makeServer = (story: Story) =>
  Effect.gen(function* () {
    const { era, json } = story.scenario
    const tasks = makeTasks(story)
    const events = makeEvents(story)

    const runOf =
      (tool: Plan["tool"]): TestServer.Tool["run"] =>
      (args, call) =>
        Effect.gen(function* () {
          const { job, stamp, takes } = args as { job: string; stamp: Stamp; takes: number }
          if (isTask({ tool }) && era === "session" && !stamp.asTask) {
            return yield* new McpError.RpcError({ code: -32601, message: "Ask for a task", delivery: "answered" })
          }
          const run: Run = { ...stamp, at: story.now(), tool, job }
          story.runs.push(run)
          const result: Protocol.CallToolResult = { content: [{ type: "text", text: resultText(run) }] }
          if (isTask({ tool })) return tasks.start(run, takes, result)
          if (tool === "ask") yield* call.ask("elicitation/create", form(job))
          yield* call.progress({ progress: 1 })
          if (takes > 0) yield* Effect.sleep(takes)
          yield* call.progress({ progress: 2 })
          return result
        })
    const toolsSaying = (description: string) =>
      names.map((name): TestServer.Tool => ({
        name,
        description,
        run: runOf(name),
        annotations: { readOnlyHint: name === "read" },
        ...(isTask({ tool: name }) && era === "session" && { execution: { taskSupport: "required" } })
      }))
    const tools = toolsSaying("As it was pinned")

    const context = yield* Layer.build(
      TestServer.layerWire({
        era,
        json,
        tools,
        capabilities: { tools: changes, prompts: changes, resources: changes, ...capabilities[era] },
        faults: faultsOf(story, (request) => (request.method!.startsWith("tasks/") ? tasks : events).answer(request))
      })
    )
    const server = Context.get(context, TestServer.TestServer)
    const forget = (renumber: boolean) => Effect.suspend(() => (events.forget(renumber), server.disconnect))

    return {
      wireOf: makeGateway(story, Context.get(context, Wire.Wire), tasks.runOf),
      connections: server.connections,
      upsets: {
        disconnect: server.disconnect,
        restart: server.restart,
        expire: server.expireSessions,
        redefine: server.setTools(toolsSaying("Changed")),
        truncate: forget(false),
        renumber: forget(true),
        garble: events.garble
      },
      restoreTools: server.setTools(tools),
      /** One piece of news, by every way that a reader may follow. Two at once would get out of order. */
      push: Effect.suspend(() => {
        const n = story.pushes.push(story.moment())
        return Effect.all([
          server.notify("notifications/prompts/list_changed", { n }),
          server.notify("notifications/resources/updated", { uri, n }),
          events.announce
        ])
      }).pipe(Semaphore.makeUnsafe(1).withPermits(1))
    }
  })

export type Server = Effect.Effect.Success<ReturnType<typeof makeServer>>
