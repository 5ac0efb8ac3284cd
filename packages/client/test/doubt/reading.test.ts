import { describe, Effect, expect, it, quietly, Stream } from "#test/effect"
import * as fc from "effect/FastCheck"
import { McpError } from "effect-mcp-client"
import {
  during,
  ends,
  eras,
  event,
  eventStream,
  form,
  replyTo,
  settle,
  text,
  withClient,
  withServer
} from "../support.js"
import { overChannel } from "./channel.js"

const quiet = quietly
const tool = (name, more = {}) => ({ name, inputSchema: {}, ...more })
const result = (on, make, times = Infinity) => ({
  on,
  times,
  respond: (r) => ({ json: replyTo(r, make(r.message.params)) })
})
const error = (on, code, times = Infinity) => ({
  on,
  times,
  respond: ({ message }) => ({ json: { id: message.id, error: { code, message: "No" } } })
})
const names = (client) => Effect.map(client.listTools, (tools) => tools.map(({ name }) => name).join())
const json = (body) => ({ headers: { "content-type": "application/json" }, body })

describe("lists", () => {
  it.effect(
    "a server that declares no tools has none, unless it lists some",
    withClient({ capabilities: {} }, function* ({ client, server }) {
      yield* server.inject(error("tools/list", -32601, 1))
      expect([yield* names(client), yield* names(client)]).toEqual(["", "echo,forever"])
    })
  )

  it.effect(
    "one that declares them and declines is an error",
    withClient({ faults: [error("tools/list", -32601)] }, function* ({ client }) {
      expect((yield* Effect.flip(client.listTools)).code).toBe(-32601)
    })
  )

  it.effect(
    "one cursor may lead through every page",
    withClient({}, function* ({ client, server }) {
      let page = 0
      yield* server.inject(
        result("tools/list", () => ({ tools: [tool(`t${++page}`)], nextCursor: page < 3 ? "scroll" : undefined }))
      )
      expect(yield* names(client)).toBe("t1,t2,t3")
    })
  )

  it.effect(
    "a list begins again after an invalid cursor, but not for ever",
    withClient({ pageSize: 1 }, function* ({ client, server }) {
      const laterPage = ({ message }) => message?.params?.cursor !== undefined
      yield* server.inject(result("tools/list", () => ({ tools: [tool("gone")], nextCursor: "old" }), 1))
      expect(yield* names(client)).toBe("echo,forever")
      yield* server.inject(error(laterPage, -32602))
      expect((yield* Effect.flip(client.listTools)).code).toBe(-32602)
    })
  )
})

describe("an answer of an odd shape", () => {
  for (const content of ["4711", ["4711"], { type: "text", text: "4711" }, 4711]) {
    it.effect(
      `with ${JSON.stringify(content)} as its content is put into shape`,
      withClient({ faults: [result("tools/call", () => ({ content }))] }, function* ({ client }) {
        expect(yield* client.callTool("echo")).toEqual(text("4711"))
      })
    )
  }

  for (const given of ["4711", [4711], { content: { ticket: 4711 } }]) {
    it.effect(
      `${JSON.stringify(given)} stays with its error`,
      withClient({ faults: [result("tools/call", () => given)] }, function* ({ client }) {
        expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ _tag: "InvalidResult", result: given })
      })
    )
  }

  it.effect(
    "an event of another type is no message, unless no other reply comes",
    withClient({}, function* ({ client, server }) {
      const other = (r, value) => `event: ping\n${event(replyTo(r, text(value)))}`
      yield* server.inject(
        {
          on: "tools/call",
          respond: (r) => ends("event: ping\ndata: {'at': 1}\n\n", other(r, "wrong"), event(replyTo(r)))
        },
        { on: "tools/call", respond: (r) => ends(other(r, "only")) }
      )
      expect([yield* client.callTool("echo"), yield* client.callTool("echo")]).toEqual([text("ok"), text("only")])
    })
  )

  it.scoped("an error without an id goes to the one call that it can be for", () =>
    Effect.gen(function* () {
      const take = ({ id, params }, { say }) => {
        if (params?.name === "fails") say({ id: null, error: { code: -32603, message: "The ledger is locked" } })
        if (params?.name === "slow") setImmediate(() => say({ id, result: text("done") }))
      }
      const { client } = yield* quiet(overChannel(take))
      const outcomes = yield* Effect.forEach(["slow", "fails"], (name) => Effect.merge(client.callTool(name)), {
        concurrency: 2
      })
      expect(outcomes).toMatchObject([text("done"), { _tag: "RpcError", message: "The ledger is locked" }])
    })
  )
})

it.effect(
  "an https redirect to http never leads to advising http",
  withServer(
    { faults: [{ times: Infinity, respond: { status: 307, headers: { location: "http://mcp.test/mcp/" } } }] },
    function* ({ connect }) {
      const { headers, message } = yield* Effect.flip(connect({ url: "https://mcp.test/mcp" }))
      expect([message.includes("http://"), message.includes("https://mcp.test/mcp/"), headers.location]).toEqual([
        false,
        true,
        "https://mcp.test/mcp/"
      ])
    }
  )
)

describe("bounds", () => {
  const repeated = (piece, times) => Stream.map(Stream.range(1, times, 1), () => piece)
  const objects = "{},".repeat(2 ** 20)

  for (const [name, respond] of Object.entries({
    "short data lines": { headers: eventStream, body: repeated("data: x\n".repeat(8192), 1000) },
    "empty objects in a body": json(Stream.concat(Stream.make('{"result":['), repeated(objects, 4))),
    "empty objects in an event": ends('data: {"result":[', ...Array(4).fill(objects), "{}]}\n\n")
  })) {
    it.effect(
      `millions of ${name} are TooLarge`,
      withClient({ faults: [{ on: "tools/call", respond }] }, function* ({ client }) {
        expect((yield* Effect.flip(client.callTool("echo")))._tag).toBe("TooLarge")
      })
    )
  }

  it.effect(
    "a list is bounded in all",
    withClient({}, function* ({ client, seen, server }) {
      const description = "x".repeat(8 * 2 ** 20)
      yield* server.inject(
        result("tools/list", ({ cursor = "" }) => ({
          tools: [tool(cursor, { description })],
          nextCursor: `${cursor}+`
        }))
      )
      expect([(yield* Effect.flip(client.listTools))._tag, (yield* seen("tools/list")).length]).toEqual(["TooLarge", 8])
    })
  )

  const deep = "[".repeat(20_000) + "]".repeat(20_000)
  const nasty = fc.constantFrom(null, 7, "x", true, [], {}, [null], { toString: 1 }, [{ toString: 1 }], "DEEP")
  const members = [
    "resultType",
    "content",
    "tools",
    "nextCursor",
    "status",
    "taskId",
    "inputRequests",
    "requestState",
    "protocolVersion",
    "supportedVersions",
    "capabilities",
    "serverInfo",
    "_meta",
    "completion",
    "supported"
  ]
  const likely = fc.constantFrom("task", "input_required", "2025-11-25", ["2026-07-28"])
  const inner = fc.dictionary(fc.constantFrom("name", "method", "params", "inputSchema", "type", "tools"), nasty)
  const value = fc.dictionary(
    fc.constantFrom(...members),
    fc.oneof(nasty, likely, fc.array(inner), fc.record({ a: inner }))
  )
  const reply = fc.oneof(
    fc.record({ result: fc.oneof(value, value, nasty) }),
    fc.record({
      error: fc.oneof(
        nasty,
        fc.record({
          code: fc.oneof(nasty, fc.constantFrom(-32022, -32042, -32020)),
          message: nasty,
          data: fc.oneof(nasty, value)
        })
      )
    })
  )

  it.effect.prop(
    "no reply yields an untagged error",
    [
      fc.constantFrom(...eras),
      fc.constantFrom("server/discover", "initialize", "tools/list", "tools/call", "completion/complete"),
      reply
    ],
    ([era, on, members]) =>
      withServer({ era }, function* ({ connect, server }) {
        yield* server.inject({
          on,
          respond: ({ message }) => json(JSON.stringify({ id: message.id, ...members }).replaceAll('"DEEP"', deep))
        })
        const used = Effect.flatMap(connect({ listen: false }), (client) =>
          Effect.forEach([client.listTools, client.callTool("echo"), client.complete({})], (one) => Effect.result(one))
        )
        const outcome = yield* quiet(Effect.result(used))
        const failures = [outcome, ...(outcome.success ?? [])].flatMap(({ failure }) => failure ?? [])
        expect(failures.filter((one) => !McpError.isMcpError(one))).toEqual([])
      })(),
    { fastCheck: { seed: 20260728, numRuns: 300 } }
  )
})

describe("answers", () => {
  const schema = {
    type: "object",
    required: ["age"],
    properties: { age: { type: "integer", minimum: 0 }, size: { type: "string", enum: ["S", "M"] } }
  }
  const elicit = ["elicitation/create", { ...form, requestedSchema: schema }]
  const url = ["elicitation/create", { mode: "url", message: "Go", url: "https://example.com/" }]
  const sample = ["sampling/createMessage", { messages: [] }]
  const gives = (answer) => () => Effect.succeed(answer)
  const accept = (content) => ({ onElicit: gives({ action: "accept", content }) })
  const said = { role: "assistant", model: "m", content: { type: "text", text: "hi" } }

  for (const [name, [method, params], client, expected] of [
    ["a valid form", elicit, accept({ age: 3, size: "S" }), { action: "accept", content: { age: 3, size: "S" } }],
    ["a missing field", elicit, accept({}), -32603],
    ["a field of the wrong type", elicit, accept({ age: "3" }), -32603],
    ["a field out of bounds", elicit, accept({ age: -1 }), -32603],
    ["a choice that was not offered", elicit, accept({ age: 3, size: "L" }), -32603],
    ["an unknown action", elicit, { onElicit: gives({ action: "yes" }) }, -32603],
    [
      "content beside a refusal",
      elicit,
      { onElicit: gives({ action: "decline", content: { age: 3 } }) },
      { action: "decline" }
    ],
    ["content for a URL", url, accept({ secret: "x" }), { action: "accept" }],
    ["a mode that was not declared", url, { ...accept(), capabilities: { elicitation: {} } }, -32602],
    ["a valid sample", sample, { onSample: gives(said) }, said],
    ["a sample without a model", sample, { onSample: gives({ ...said, model: undefined }) }, -32603],
    ["a sample whose content is a string", sample, { onSample: gives({ ...said, content: "hi" }) }, -32603],
    [
      "tools that were not declared",
      [sample[0], { messages: [], tools: [tool("a")] }],
      { onSample: gives(said) },
      -32602
    ],
    [
      "a refusal with a code",
      sample,
      { onSample: () => Effect.fail(Object.assign(new Error("No"), { code: -1 })) },
      -1
    ],
    ["a root whose name is a number", ["roots/list"], { onListRoots: gives([{ uri: "file:///a", name: 1 }]) }, -32603],
    ["a root that is a bare path", ["roots/list"], { onListRoots: gives([{ uri: "/home" }]) }, -32603]
  ]) {
    for (const era of eras) {
      const asks = { name: "asks", run: (_, call) => Effect.map(call.ask(method, params), JSON.stringify) }
      it.effect(
        `${name} gives ${JSON.stringify(expected)}, ${era} era`,
        withClient({ era, tools: [asks], client }, function* ({ client }) {
          const outcome = yield* quiet(during(0, Effect.merge(client.callTool("asks"))))
          yield* settle
          expect(outcome.code ?? JSON.parse(outcome.content[0].text)).toEqual(expected)
        })
      )
    }
  }
})
