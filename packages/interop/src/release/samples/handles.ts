/** The values that users store themselves: a saved session, a task handle and an event cursor. */
import { Effect, Stream } from "effect"
import { remote, type Script, sessionServer, url } from "../world/servers.js"
import { writeJson, type Writer } from "./writer.js"

export const writeSession: Writer = ({ McpClient }, folder) =>
  Effect.gen(function* () {
    const client = yield* McpClient.make({ url })
    yield* client.subscribeResource("file:///notes.txt")
    yield* client.setLogLevel("warning")
    writeJson(folder, "session.json", yield* client.detach)
  }).pipe(Effect.scoped, Effect.provide(sessionServer))

export const task = { taskId: "task-1", status: "working" }

export const writeTask: Writer = ({ McpClient }, folder) =>
  Effect.gen(function* () {
    const started = yield* (yield* McpClient.make({ url })).startTool("report")
    if (started._tag !== "Task") throw new Error("The tool did not start a task")
    writeJson(folder, "task.json", started.handle)
  }).pipe(Effect.scoped, Effect.provide(remote({ "tools/call": { result: { resultType: "task", ...task } } })))

export const topic = { name: "incident.created", arguments: { severity: "P1" } }

/** Each poll gives these events, and then stands at `cursor`. */
export const polled = (cursor: string, ...ids: ReadonlyArray<string>): Script => ({
  "events/list": { result: { events: [{ name: topic.name, delivery: ["poll"] }] } },
  "events/poll": { result: { cursor, events: ids.map((eventId) => ({ eventId })) } }
})

export const writeCursor: Writer = ({ McpClient }, folder) =>
  Effect.gen(function* () {
    const items = (yield* McpClient.make({ url })).events(topic.name, topic.arguments)
    const last = yield* Effect.flatten(Stream.runLast(Stream.take(items, 2)))
    writeJson(folder, "cursor.json", last.cursor)
  }).pipe(Effect.scoped, Effect.provide(remote(polled("position-2", "event-1", "event-2"))))
