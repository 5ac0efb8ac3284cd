import * as Effect from "effect/Effect"
import { McpClient } from "effect-mcp-client/v4"
import { TestServer } from "effect-mcp-client/v4/testing"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { run, textOf } from "./support.js"

const form = { message: "Sure?", requestedSchema: { type: "object", properties: {} } }

const tools: Array<TestServer.Tool> = [
  { name: "pay" },
  { name: "ask", run: (_, call) => Effect.map(call.ask("elicitation/create", form), ({ action }) => action) }
]

it("runs a call with a key once, and settles one whose fate is unknown", () => {
  const journal = mkdtempSync(join(tmpdir(), "journal-"))
  onTestFinished(() => rmSync(journal, { recursive: true }))
  return Effect.gen(function* () {
    const [client, server] = [yield* McpClient.McpClient, yield* TestServer.TestServer]
    const pay = (key: string) => client.callTool("pay", {}, { key })
    yield* Effect.all([pay("a"), pay("a")])
    expect(yield* server.runs).toHaveLength(1)
    yield* server.inject({ on: "tools/call", cut: "before-run" })
    yield* Effect.flip(pay("b"))
    expect(yield* client.unknownCalls).toMatchObject([{ key: "b" }])
    yield* client.settleCall("b", "not-run")
    yield* pay("b")
    expect(yield* server.runs).toHaveLength(2)
  }).pipe(Effect.provide(TestServer.layer({ tools }, { journal, journalRetention: "1 day" })), run)
})

it("answers a question by the call's own handler, or later as a value", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const onElicit = () => Effect.succeed({ action: "cancel" } as const)
    expect(textOf(yield* client.callTool("ask", {}, { onElicit }))).toBe("cancel")
    const { handle, requests } = yield* client.startTool("ask", {}, { questions: "return" })
    const answers = Object.fromEntries(Object.keys(requests).map((key) => [key, { action: "decline" }]))
    expect(textOf((yield* client.resumeTool(handle, answers)).result)).toBe("decline")
  }).pipe(Effect.provide(TestServer.layer({ tools })), run))
