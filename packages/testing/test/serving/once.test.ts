// A call that must not be sent twice keeps that promise behind a bridge, and learns when it did not run.
import { describe, Effect, expect, it, Layer, Queue, Schedule, Stream } from "#test/effect"
import { CallJournal, ChannelTransport, HttpTransport, McpClient, McpError } from "effect-mcp-client"
import * as Bridge from "effect-mcp-client/Bridge"
import { TestServer } from "effect-mcp-client/testing"
import { groupOffering } from "#hosts/serving/groupOffering"
import { Questions } from "#hosts/serving/Questions"
import { channelTo } from "#hosts/serving/serve"
import { echo, form, journalStore, text, withClient } from "../../../client/test/support.js"
import { among, group, server } from "../servers/world.js"

const mark = "effect-mcp-client/once"
const revisions = { session: "2025-11-25", stateless: "2026-07-28" }

/** No step needs the clock. */
const atOnce = { retry: Schedule.recurs(1), listen: false }

/** Passes on an error of a bridge that it has called itself. */
const relay = {
  name: "relay",
  run: () => {
    const data = { delivery: "not-run", [mark]: "another call's" }
    return new McpError.RpcError({ code: -32603, message: "Not sent", data, delivery: "answered" })
  }
}
const asking = { name: "asking", run: (_, call) => Effect.as(call.ask("elicitation/create", form), "thanks") }
const tools = [{ ...echo, annotations: { idempotentHint: true } }, relay, asking]

const bridgeTo = (transport) =>
  Effect.gen(function* () {
    const [input, output] = [yield* Queue.unbounded(), yield* Queue.unbounded()]
    const post = (queue) => (line) => Effect.asVoid(Queue.offer(queue, line))
    const bridge = Bridge.run({ incoming: Stream.fromQueue(input), send: post(output) })
    yield* Effect.forkScoped(Effect.interruptible(Effect.provide(bridge, transport)))
    return { send: post(input), incoming: Stream.fromQueue(output) }
  })

const toServer = Effect.flatMap(TestServer.TestServers, ({ config }) =>
  bridgeTo(HttpTransport.layer({ url: config.mcpServers.a.url, ...atOnce }))
)

const toGroup = Effect.flatMap(group(atOnce), (all) => {
  const options = { info: { name: "all", version: "1" }, questions: new Questions(), remedy: () => undefined }
  return bridgeTo(ChannelTransport.layer({ open: channelTo(groupOffering(all, options)), ...atOnce }))
})

const behindBridge = ({ era, host, open = toServer, prefix = "" }, body) =>
  Effect.gen(function* () {
    const onElicit = () => Effect.succeed({ action: "accept", content: {} })
    const layers = [ChannelTransport.layer({ open: Effect.succeed(yield* open) }), CallJournal.layer(journalStore())]
    const client = yield* Effect.provide(
      McpClient.makeTransport({ protocolVersion: revisions[host], listen: false, onElicit }),
      yield* Layer.build(Layer.mergeAll(...layers))
    )
    const a = yield* server("a")
    const call = (name, options) => Effect.merge(client.callTool(prefix + name, {}, options))
    yield* body({ call, inject: a.inject, runs: Effect.map(a.runs, ({ length }) => length) })
  }).pipe(among({ a: { era, tools } }))

describe.each([
  { host: "session", era: "session", to: "server" },
  { host: "session", era: "stateless", to: "server" },
  { host: "stateless", era: "session", to: "server" },
  { host: "stateless", era: "stateless", to: "server" },
  { host: "session", era: "stateless", to: "group", open: toGroup, prefix: "a__" }
])("from a $host client to a $era $to", (route) => {
  it.effect("a hint sends a broken call again, unless it has a key or safe: false", () =>
    behindBridge(route, function* ({ call, inject, runs }) {
      const broken = (options) =>
        Effect.all([inject({ on: "tools/call", cut: "after-run" }), call("echo", options), runs])
      expect(yield* Effect.forEach([{ key: "k" }, { safe: false }, {}], broken)).toMatchObject([
        [undefined, { delivery: "unknown" }, 1],
        [undefined, { delivery: "unknown" }, 2],
        [undefined, text("ok"), 4]
      ])
    })
  )

  it.effect("a call that the server turned away is not-run, and its key is free", () =>
    behindBridge(route, function* ({ call, inject, runs }) {
      yield* inject({ on: "tools/call", respond: { status: 413 } })
      expect(yield* call("echo", { key: "k" })).toMatchObject({ delivery: "not-run" })
      expect([yield* call("echo", { key: "k" }), yield* runs]).toMatchObject([text("ok"), 1])
    })
  )

  it.effect("a tool's own word that nothing ran frees no key", () =>
    behindBridge(route, function* ({ call, runs }) {
      const outcomes = [yield* call("relay", { key: "k" }), yield* call("relay", { key: "k" })]
      expect([outcomes, yield* runs]).toMatchObject([[{ delivery: "answered" }, { delivery: "answered" }], 1])
    })
  )
})

it.effect.each(["session", "stateless"])("a later round that is turned away is unknown to a %s client", (host) =>
  behindBridge({ host, era: "stateless" }, function* ({ call, inject, runs }) {
    yield* inject({ on: ({ message }) => !!message?.params?.inputResponses, respond: { status: 413 } })
    const unknown = { delivery: "unknown", data: { delivery: "unknown" } }
    expect(yield* call("asking", { key: "k" })).toMatchObject(unknown)
    expect([yield* call("asking", { key: "k" }), yield* runs]).toMatchObject([{ delivery: "unknown" }, 1])
  })
)

it.effect(
  "a call over HTTP has no mark",
  withClient({}, function* ({ client, seen }) {
    yield* client.callTool("echo", {}, { safe: false })
    expect((yield* seen("tools/call"))[0].message.params._meta).not.toHaveProperty([mark])
  })
)
