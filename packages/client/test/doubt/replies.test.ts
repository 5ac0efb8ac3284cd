import { describe, Effect, expect, it } from "#test/effect"
import * as fc from "effect/FastCheck"
import { createParser } from "eventsource-parser"
import { outcomeOf } from "#internal/extensions/tasks/data"
import { EventLines } from "#internal/stream/EventLines"
import { during, ends, event, replyTo, resumes, text, withClient, withServer } from "../support.js"
import { greeting, overChannel } from "./channel.js"

const answers = (on, result) => ({ on, times: Infinity, respond: (r) => ({ json: replyTo(r, result) }) })

describe("a server that answers initialize with the stateless revision", () => {
  const boast = { ...greeting, protocolVersion: "2026-07-28" }

  it.effect(
    "is spoken to in the revision that was asked for",
    withServer({ faults: [answers("initialize", boast), answers("tools/call", text("ok"))] }, function* (tools) {
      yield* tools.server.inject({ on: "notifications/initialized", respond: { status: 202 } })
      const client = yield* tools.connect({ listen: false })
      expect(client.server).toMatchObject({ era: "session", protocolVersion: "2025-11-25" })
      expect(yield* client.callTool("echo")).toEqual(text("ok"))
      expect((yield* tools.seen("tools/call"))[0].headers["mcp-protocol-version"]).toBe("2025-11-25")
    })
  )

  it.scoped("is so in its next session too", () =>
    Effect.gen(function* () {
      const { client, runs } = yield* overChannel(({ id, method }, { say }) =>
        method === "initialize" ? say({ id, result: boast }) : method === "ping" && say({ id, result: {} })
      )
      runs[0].exit()
      yield* during("1 second", Effect.delay(client.ping, 10))
      expect([runs.length, client.server.protocolVersion]).toEqual([2, "2025-11-25"])
    })
  )
})

for (const result of [[], "pong", true, 0]) {
  it.effect(
    `${JSON.stringify(result)} acknowledges a request whose result is empty`,
    withClient({ faults: [answers("ping", result), answers("logging/setLevel", result)] }, function* ({ client }) {
      const outcomes = yield* Effect.forEach([client.ping, client.setLogLevel("info")], Effect.isSuccess)
      expect(outcomes).toEqual([true, true])
    })
  )
}

describe("an error's message", () => {
  const message = "\x1b]0;a title\x07\x1b[1;31mThe ledger\x1b(B\x1b[m is\r\n\u202e\x9b2Jlocked\x1b"
  const error = { code: -32000, message }

  it.effect(
    "cannot steer a terminal",
    withClient({}, function* ({ client, server }) {
      yield* server.inject({ on: "tools/call", respond: (r) => ({ json: { id: r.message.id, error } }) })
      expect((yield* Effect.flip(client.callTool("echo"))).message).toBe("The ledger is\nlocked")
    })
  )

  it("nor can that of a task", () => {
    expect(outcomeOf({ status: "failed", error }).failure.message).toBe("The ledger is\nlocked")
  })
})

describe("an id with no data", () => {
  for (const newline of ["\n", "\r\n", "\r"]) {
    it.effect(
      `moves the cursor on every poll, in lines that end in ${JSON.stringify(newline)}`,
      withClient({ client: { listen: false } }, function* ({ client, seen, server }) {
        const alone = (id) => ends(...`retry: 100\nid: ${id}\n\n`.replaceAll("\n", newline))
        let call
        const poll = ({ headers }) => {
          const cursor = Number(headers["last-event-id"])
          return cursor < 3 ? alone(cursor + 1) : ends(event(replyTo(call), 4))
        }
        yield* server.inject(
          { on: "tools/call", respond: (r) => ((call = r), alone(1)) },
          { on: resumes, times: Infinity, respond: poll }
        )
        expect(yield* during("1 minute", client.callTool("echo"))).toEqual(text("ok"))
        expect((yield* seen("GET")).map(({ headers }) => headers["last-event-id"])).toEqual(["1", "2", "3"])
      })
    )
  }

  const blocks = [
    ["id: 7\n\n", { id: "7", data: "" }],
    [": hello\nid:8\nretry: 5\n\n", { id: "8", data: "" }],
    ["id: 9\ndata: id: 1\n\n", { id: "9", data: "id: 1" }],
    ["data: a\ndata\nid: 10\n\n", { id: "10", data: "a\n" }],
    ["data:b\n\n", { data: "b" }],
    [": id: 11\nidle: 1\n\n"],
    ["\n"]
  ]

  it.prop(
    "is an event wherever it stands, and however the text is cut",
    [fc.array(fc.constantFrom(...blocks)), fc.constantFrom("\n", "\r\n", "\r"), fc.integer({ min: 1, max: 30 })],
    ([chosen, newline, step]) => {
      const stream = chosen.map(([block]) => block.replaceAll("\n", newline)).join("")
      const [events, lines] = [[], new EventLines()]
      const parser = createParser({ onEvent: (one) => events.push(one) })
      for (let at = 0; at < stream.length; at += step) parser.feed(lines.prepare(stream.slice(at, at + step)))
      expect(events).toEqual(chosen.flatMap(([, expected]) => expected ?? []))
    },
    { fastCheck: { seed: 1, numRuns: 500 } }
  )
})
