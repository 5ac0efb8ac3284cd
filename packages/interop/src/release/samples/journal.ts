/** A journal's folder as a process that was killed leaves it, and the input handle whose key is in it. */
import { Effect, Layer, Schedule } from "effect"
import type { CallJournal, McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { cpSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { remote, remoteAndLocal, scratch, type Script, sessionServer, staysOpen, text } from "../world/servers.js"
import { type Caller, connectAs } from "./callers.js"
import { task } from "./handles.js"
import { writeJson, type Writer } from "./writer.js"

/** These have an entry in each state. The others have a result. */
export const mainCallers = ["remote", "account", "local"] as const
export const otherCallers = ["local-account", "oauth-account", "tenant"] as const

/** Only a session-era server over HTTP gives a stream a cursor. */
export const streamCallers = ["remote", "account"] as const

export const args = { invoice: 17, lines: [{ text: "Café", cents: 250 }], currency: "EUR" }
export const paid = { ...text("Paid"), structuredContent: { receipt: "r-17" } }
export const declined = { code: -32050, message: "No funds", data: { short: 250 } }
export const unusable = { resultType: "input_required" }
export const settled = text("Settled")

const approver = { type: "string" }
const requestedSchema = { type: "object", properties: { approver, note: { type: "string", default: "None" } } }
export const question = {
  inputRequests: { approval: { method: "elicitation/create", params: { message: "Who approves?", requestedSchema } } },
  requestState: "state-1"
}
export const answers = { approval: { action: "accept", content: { approver: "Ada" } } } as const

const script: Script = {
  "tools/call": { result: paid },
  "tools/call declined": { error: declined },
  "tools/call unusable": { result: unusable },
  "tools/call running": "never",
  "tools/call abandoned": "never",
  "tools/call settled": "never",
  "tools/call task": { result: { resultType: "task", ...task } },
  "tools/call refund": { result: { resultType: "input_required", ...question } },
  "tasks/get": { result: task }
}

/** Each caller has keys of its own, so that none is found under another's name. */
export const keyOf = (caller: Caller, tool: string): string => `${caller}-${tool}`

const call = (client: McpClient.McpClient, caller: Caller, tool: string, options?: McpClient.CallOptions) =>
  client.callTool(tool, args, { key: keyOf(caller, tool), ...options })

/** Waits until some record in the folder has all these pieces of text. */
const written = (folder: string, ...pieces: ReadonlyArray<string>) =>
  Effect.sync(() =>
    readdirSync(folder)
      .filter((file) => file.endsWith(".json"))
      .map((file) => readFileSync(join(folder, file), "utf8"))
      .some((record) => pieces.every((piece) => record.includes(piece)))
  ).pipe(Effect.repeat({ until: (found) => found, schedule: Schedule.spaced(10) }))

/** Starts a call that never ends, and waits until its entry has `mark`. */
const leaveOpen = (folder: string, client: McpClient.McpClient, caller: Caller, tool: string, mark: string) =>
  Effect.zipRight(Effect.forkScoped(call(client, caller, tool)), written(folder, `"${keyOf(caller, tool)}"`, mark))

const inEachState = (folder: string, client: McpClient.McpClient, caller: Caller) =>
  Effect.all([
    call(client, caller, "pay"),
    client.startTool("started", args, { key: keyOf(caller, "started") }),
    Effect.flip(call(client, caller, "declined")),
    Effect.flip(call(client, caller, "unusable")),
    Effect.flip(call(client, caller, "abandoned", { timeout: 300 })),
    Effect.flip(call(client, caller, "settled", { timeout: 300 })),
    client.settleCall(keyOf(caller, "settled"), settled),
    leaveOpen(folder, client, caller, "running", "aliveAt"),
    leaveOpen(folder, client, caller, "task", task.taskId)
  ])

export const writeJournal: Writer = (build, record) =>
  Effect.gen(function* () {
    const folder = yield* scratch
    const connect = (caller: Caller, options?: CallJournal.Options) =>
      Effect.provide(connectAs(build, caller, "first"), build.NodeCallJournal.layer(folder, options))
    // The servers stay up until the folder has been copied.
    const on = <A, E, R, S>(server: Layer.Layer<S>, effect: Effect.Effect<A, E, R>) =>
      Effect.flatMap(Layer.build(server), (context) => Effect.provide(effect, context))

    const stateless = Effect.gen(function* () {
      for (const caller of mainCallers) yield* inEachState(folder, yield* connect(caller), caller)
      for (const caller of otherCallers) yield* call(yield* connect(caller), caller, "pay")
      yield* call(yield* connect("remote", { retention: Infinity }), "remote", "lasting")
      yield* call(yield* connect("remote", { retention: "5 minutes" }), "remote", "brief")
      const client = yield* connect("remote")
      return yield* client.startTool("refund", args, { key: keyOf("remote", "refund"), questions: "return" })
    })
    const step = yield* on(remoteAndLocal(script), stateless)
    if (step._tag !== "InputRequired") throw new Error("The tool asked nothing")
    writeJson(record, "input.json", step.handle)

    const answered = Effect.flatMap(connect("remote"), (client) => client.resumeTool(step.handle, answers))
    yield* on(remote({ "tools/call": { result: paid } }), answered)

    const streams = Effect.gen(function* () {
      const respond = staysOpen("id: cursor-a\ndata:\n\n")
      yield* (yield* TestServer.TestServer).inject({ on: "tools/call", times: Infinity, respond })
      for (const caller of streamCallers) yield* leaveOpen(folder, yield* connect(caller), caller, "stream", "cursor-a")
    })
    yield* on(sessionServer, streams)

    yield* written(folder, `"at"`)
    const filter = (path: string) => path === folder || path === join(folder, "open") || path.endsWith(".json")
    cpSync(folder, join(record, "journal"), { recursive: true, filter })
  }).pipe(Effect.scoped)
