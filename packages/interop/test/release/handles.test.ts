import { Effect, Stream } from "effect"
import { McpClient } from "effect-mcp-client"
import { NodeCallJournal } from "effect-mcp-client/node"
import { TestServer } from "effect-mcp-client/testing"
import { expect, it } from "vitest"
import { releasesWith } from "../../src/release/releases.js"
import { polled, task, topic } from "../../src/release/samples/handles.js"
import { answers, args, question } from "../../src/release/samples/journal.js"
import { remote, scratch, sessionServer, text, url } from "../../src/release/world/servers.js"
import { parsed, requests, run, sent } from "./support.js"

it.for(releasesWith("session.json"))("a session of %s attaches, and its level and subscriptions outlive it", (commit) =>
  run(sessionServer, function* () {
    const session = parsed(commit, "session.json")
    // The server numbers its sessions, so the first that it opens is the recorded one.
    const opened = yield* Effect.scoped(Effect.flatMap(McpClient.make({ url }), (client) => client.detach))
    expect(opened.sessionId).toBe(session.sessionId)
    const before = (yield* requests).length

    const client = yield* McpClient.make({ url, session })
    expect(yield* client.callTool("echo")).toMatchObject(text("{}"))
    expect((yield* requests).slice(before).map(({ method }) => method)).not.toContain("initialize")
    const { version: _format, ...contents } = session
    expect(yield* client.saveSession).toMatchObject(contents)

    yield* (yield* TestServer.TestServer).expireSessions
    yield* client.ping
    expect((yield* sent("logging/setLevel")).at(-1)).toMatchObject({ level: "warning" })
    expect((yield* sent("resources/subscribe")).at(-1)).toMatchObject({ uri: "file:///notes.txt" })
  })
)

it.for(releasesWith("task.json"))("a task handle of %s is awaited, and its tool is not called again", (commit) =>
  run(remote({ "tasks/get": { result: { ...task, status: "completed", result: text("Report") } } }), function* () {
    const client = yield* McpClient.make({ url })
    expect(yield* client.awaitTask(parsed(commit, "task.json"))).toEqual(text("Report"))
    expect([yield* sent("tasks/get"), yield* sent("tools/call")]).toMatchObject([[{ taskId: task.taskId }], []])
  })
)

it.for(releasesWith("input.json"))("an input handle of %s takes its answers, once under its key", (commit) =>
  run(remote({ "tools/call": { result: text("Refunded") } }), function* () {
    const client = yield* Effect.provide(McpClient.make({ url }), NodeCallJournal.layer(yield* scratch))
    const resume = (given) => client.resumeTool(parsed(commit, "input.json"), given)
    const misfit = { approval: { action: "accept", content: { approver: 7 } } }
    expect(yield* Effect.flip(resume(misfit))).toMatchObject({ _tag: "InvalidOption" })
    const done = { _tag: "Done", result: text("Refunded") }
    expect([yield* resume(answers), yield* resume(answers)]).toMatchObject([done, done])
    expect(yield* sent("tools/call")).toMatchObject([
      {
        name: "refund",
        arguments: args,
        requestState: question.requestState,
        inputResponses: { approval: { action: "accept", content: { approver: "Ada", note: "None" } } }
      }
    ])
  })
)

it.for(releasesWith("cursor.json"))("an event cursor of %s goes on with no gap and no repeat", (commit) =>
  run(remote(polled("position-3", "event-1", "event-2", "event-3")), function* () {
    const client = yield* McpClient.make({ url })
    const items = client.events(topic.name, topic.arguments, { cursor: parsed(commit, "cursor.json") })
    const first = yield* Effect.flatten(Stream.runHead(Stream.filter(items, ({ _tag }) => _tag !== "Checkpoint")))
    expect(first).toMatchObject({ _tag: "Event", eventId: "event-3" })
    expect(yield* sent("events/poll")).toMatchObject([{ ...topic, cursor: "position-2" }])
  })
)
