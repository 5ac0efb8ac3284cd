import { describe, Effect, expect, Fiber, it, Option, quietly, Stream, TestClock } from "#test/effect"
import {
  breaks,
  endless,
  during,
  echo,
  ends,
  eras,
  event,
  eventStream,
  forever,
  form,
  progressOf,
  replyTo,
  settle,
  stays,
  text,
  withClient,
  withServer
} from "./support.js"

const quiet = quietly
const asks = (method, params) => ({
  name: "asks",
  run: (_, call) => Effect.map(call.ask(method, params), JSON.stringify)
})
const ticks = (count, every) => ({
  name: "ticks",
  run: (_, call) =>
    Effect.as(
      Effect.forEach(Array.from({ length: count }), (_, n) => Effect.delay(call.progress({ progress: n + 1 }), every)),
      "done"
    )
})

describe.each(eras)("in the %s era", (era) => {
  it.effect(
    "a silent call times out after 60 s, and is cancelled",
    withClient({ era }, function* ({ client, seen, server }) {
      const call = yield* Effect.forkChild(Effect.flip(client.callTool("forever")))
      yield* TestClock.adjust("59 seconds")
      expect(yield* Fiber.poll(call)).toEqual(Option.none())
      expect(yield* during("1 second", Fiber.join(call))).toMatchObject({ _tag: "Timeout", delivery: "unknown" })
      yield* settle
      expect((yield* server.runs)[0].state).toBe("cancelled")
      expect(yield* seen("notifications/cancelled")).toHaveLength(era === "session" ? 1 : 0)
    })
  )

  it.effect(
    "interruption cancels a call and frees its connection",
    withClient({ era, client: { listen: false } }, function* ({ client, server }) {
      const call = yield* Effect.forkChild(client.callTool("forever"))
      yield* settle
      yield* Fiber.interrupt(call)
      yield* settle
      expect([(yield* server.runs)[0].state, yield* server.connections]).toEqual(["cancelled", 0])
    })
  )

  it.effect(
    "progress extends the deadline even unasked, up to the total",
    withClient({ era, tools: [ticks(4, "50 seconds")] }, function* ({ client }) {
      expect(yield* during("200 seconds", client.callTool("ticks"))).toMatchObject(text("done"))
      const error = yield* during("2 minutes", Effect.flip(client.callTool("ticks", {}, { maxTimeout: "2 minutes" })))
      expect(error.message).toContain("maxTimeout")
    })
  )

  it.effect(
    "a progress callback that fails or hangs costs no result",
    withClient({ era, tools: [ticks(2, 0)] }, function* ({ client }) {
      const got = []
      const onProgress = ({ progress }) => Effect.fail(got.push(progress))
      expect(yield* quiet(during(1, client.callTool("ticks", {}, { onProgress })))).toMatchObject(text("done"))
      expect(got).toEqual([1, 2])
      const hangs = client.callTool("ticks", {}, { timeout: 1000, onProgress: () => Effect.never })
      expect(yield* during("1 second", hangs)).toMatchObject(text("done"))
    })
  )

  it.effect(
    "a slow progress callback gets every report",
    withClient({ era, tools: [ticks(4, 0)] }, function* ({ client }) {
      const got = []
      const onProgress = ({ progress }) => Effect.map(Effect.sleep("40 seconds"), () => got.push(progress))
      yield* during("160 seconds", client.callTool("ticks", {}, { onProgress }))
      expect(got).toEqual([1, 2, 3, 4])
    })
  )

  it.effect(
    "a question is withdrawn when its call is given up",
    withServer({ era, tools: [asks("elicitation/create", form)] }, function* ({ connect, server }) {
      let withdrawn = false
      const onElicit = () => Effect.onInterrupt(Effect.never, () => Effect.sync(() => (withdrawn = true)))
      const client = yield* connect({ onElicit })
      yield* server.inject({ on: "notifications/cancelled", respond: { status: 202 } })
      yield* during("1 second", Effect.timeoutOption(client.callTool("asks"), "1 second"))
      yield* settle
      expect(withdrawn).toBe(true)
    })
  )

  const schema = { type: "object", properties: { name: { type: "string" }, age: { type: "integer", default: 30 } } }
  const onElicit = () => Effect.delay(Effect.succeed({ action: "accept", content: { name: "Ada" } }), "10 minutes")
  it.effect(
    "the deadline stands still for a person, and defaults fill the form",
    withClient(
      { era, tools: [asks("elicitation/create", { message: "?", requestedSchema: schema })], client: { onElicit } },
      function* ({ client }) {
        const result = yield* during("10 minutes", client.callTool("asks"))
        expect(JSON.parse(result.content[0].text).content).toEqual({ name: "Ada", age: 30 })
      }
    )
  )

  it.effect(
    "a person who never answers cannot hold a call past the hour",
    withClient(
      { era, tools: [asks("elicitation/create", form)], client: { onElicit: () => Effect.never } },
      function* ({ client }) {
        expect((yield* during("1 hour", Effect.flip(client.callTool("asks"))))._tag).toBe("Timeout")
      }
    )
  )

  it.effect(
    "capabilities follow from the handlers",
    withClient(
      { era, tools: [asks("roots/list")], client: { onListRoots: () => Effect.succeed([{ uri: "file:///a" }]) } },
      function* ({ client, server }) {
        expect(yield* client.callTool("asks")).toMatchObject(text('{"roots":[{"uri":"file:///a"}]}'))
        const declared = (yield* server.requests)[0].message.params._meta["io.modelcontextprotocol/clientCapabilities"]
        expect(Object.keys(declared).filter((key) => key !== "extensions")).toEqual(["roots"])
      }
    )
  )
})

describe("a server's requests", () => {
  const answers = (request) =>
    function* ({ client, seen, server }) {
      yield* server.inject({
        on: "tools/call",
        respond: (r) => ends(event({ jsonrpc: "2.0", id: "q", ...request }), event(replyTo(r)))
      })
      yield* client.callTool("echo")
      yield* settle
      return (yield* seen("POST")).map(({ message }) => message.result ?? message.error.code)
    }
  for (const [request, client, expected] of [
    [{ method: "ping" }, {}, {}],
    [{ method: "sampling/createMessage", params: { messages: [] } }, {}, -32601],
    [{ method: "elicitation/create", params: {} }, { onElicit: () => Effect.die("unreached") }, -32602],
    [{ method: "elicitation/create", params: form }, { onElicit: () => Effect.die("broken") }, -32603]
  ]) {
    it.effect(
      `${request.method} gets ${JSON.stringify(expected)}`,
      withClient({ client }, function* (tools) {
        expect(yield* answers(request)(tools)).toEqual([expected])
      })
    )
  }

  it.effect("one that the server cancels is interrupted and not answered", () => {
    let interrupted = false
    const onElicit = () => Effect.onInterrupt(Effect.never, () => Effect.sync(() => (interrupted = true)))
    return withClient({ client: { onElicit } }, function* ({ client, seen, server }) {
      const cancel = { method: "notifications/cancelled", params: { requestId: 5 } }
      yield* server.inject({
        respond: (r) =>
          ends(event({ id: 5, method: "elicitation/create", params: form }), event(cancel), event(replyTo(r)))
      })
      yield* client.callTool("echo")
      yield* settle
      expect([interrupted, yield* seen("POST")]).toEqual([true, []])
    })()
  })
})

describe("replies", () => {
  const pretty = (r) => JSON.stringify(replyTo(r), null, 1).replace(/^/gm, "data: ").replaceAll("\n", "\r\n")
  for (const [name, respond] of Object.entries({
    "an id as a string": (r) => ({ json: { ...replyTo(r), id: String(r.message.id) } }),
    "a batch of one": (r) => ({ json: [replyTo(r)] }),
    "a null error": (r) => ({ json: { ...replyTo(r), error: null } }),
    "JSON with no type and a byte order mark": (r) => ({ body: `\uFEFF${JSON.stringify(replyTo(r))}` }),
    "JSON as plain text": (r) => ({ headers: { "content-type": "text/plain" }, body: JSON.stringify(replyTo(r)) }),
    "a reply in a 202": (r) => ({ status: 202, json: replyTo(r) }),
    "events with no type": (r) => ({ body: stays(event(replyTo(r))).body }),
    "events labelled as JSON": (r) => ({
      ...stays(event(replyTo(r))),
      headers: { "content-type": "application/json" }
    }),
    "JSON labelled as events": (r) => ends(JSON.stringify(replyTo(r), null, 2)),
    "lines that end in CR alone": (r) => stays(event(replyTo(r)).replaceAll("\n", "\r")),
    "a reply after ids that are no ids": (r) => {
      const id = { toString: 1 }
      const cancelled = { method: "notifications/cancelled", params: { requestId: id } }
      return ends(event({ id, result: {} }), event(cancelled), event(replyTo(r)))
    },
    "a type in capitals": (r) => ({
      ...ends(event(replyTo(r))),
      headers: { "content-type": "Text/Event-Stream; charset=UTF-8" }
    }),
    heartbeats: (r) =>
      ends(": hi\n\ndata:\n\nevent: ping\ndata: 17\n\ndata: alive\n\n", event({ type: "beat" }), event(replyTo(r))),
    "several lines, CRLF and a byte order mark": (r) => ends(`\uFEFF${pretty(r)}\r\n\r\n`),
    "no last blank line": (r) => ends(event(replyTo(r)).trimEnd()),
    "a stream left open": (r) => stays(event(replyTo(r)))
  })) {
    it.effect(
      `${name} is understood, whole or byte by byte`,
      withClient({ client: { listen: false } }, function* ({ client, server }) {
        yield* server.inject({ respond }, { respond, chunks: [1] })
        expect([yield* client.callTool("echo"), yield* client.callTool("echo")]).toEqual([text("ok"), text("ok")])
        yield* TestClock.adjust("1 second")
        expect(yield* server.connections).toBe(0)
      })
    )
  }

  const failure = { jsonrpc: "2.0", id: "unrelated", error: { code: -32603, message: "fell over" } }
  for (const [name, respond, _tag, delivery] of [
    ["broken JSON", { headers: { "content-type": "application/json" }, body: '{"id":' }, "Body", "unknown"],
    ["broken JSON in an event", stays('data: {"id":1,"result":\n\n'), "Frame", "unknown"],
    ["JSON that is no message", { json: { hello: 1 } }, "NotAMessage", "unknown"],
    ["text with no type", { body: "hello" }, "MissingMediaType", "unknown"],
    ["an empty body", {}, "Unanswered", "unknown"],
    ["a 202 with no stream to answer on", { status: 202 }, "Unanswered", "unknown"],
    ["another request's result", { json: { id: 999, result: {} } }, "Unanswered", "unknown"],
    ["an error under another id", { json: failure }, "RpcError", "answered"],
    ["that error on a stream", ends(event(failure)), "RpcError", "answered"],
    ["a result that is no object", (r) => ({ json: replyTo(r, 5) }), "InvalidResult", "answered"],
    ["content of no known shape", (r) => ({ json: replyTo(r, { content: { id: 7 } }) }), "InvalidResult", "answered"],
    ["a stream with no reply", ends(), "StreamEnded", "unknown"],
    ["a torn reply", (r) => breaks(event(replyTo(r)).slice(0, 30)), "StreamEnded", "unknown"],
    ["a 502", { status: 502, body: "<h1>Bad Gateway</h1>" }, "Refused", "unknown"],
    ["a 403", { status: 403 }, "Refused", "not-run"]
  ]) {
    it.effect(
      `${name} is ${_tag}, for that call alone`,
      withClient({ tools: [echo, forever], client: { listen: false } }, function* ({ client, seen, server }) {
        const other = yield* Effect.forkChild(client.callTool("forever"))
        yield* settle
        yield* server.inject({ on: "tools/call", respond })
        expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ _tag, delivery })
        expect([yield* client.callTool("echo"), yield* Fiber.poll(other)]).toEqual([text("ok"), Option.none()])
        expect(yield* seen("tools/call")).toHaveLength(3)
      })
    )
  }

  it.effect(
    "a reply may come on the listener",
    withClient({}, function* ({ client, seen, server }) {
      const body = Stream.fromEffect(
        Effect.delay(
          Effect.map(seen("tools/call"), ([r]) => event(progressOf(r, 1)) + event(replyTo(r))),
          "5 seconds"
        )
      )
      yield* server.inject(
        { on: "GET", respond: { headers: eventStream, body: Stream.concat(body, Stream.never) } },
        { on: "tools/call", respond: { status: 202 } }
      )
      yield* server.awaitListener
      yield* settle
      yield* server.disconnect
      yield* TestClock.adjust("1 second")
      const got = []
      const onProgress = ({ progress }) => Effect.succeed(got.push(progress))
      expect([yield* during("5 seconds", client.callTool("echo", {}, { onProgress })), got]).toEqual([text("ok"), [1]])
    })
  )

  for (const [name, respond] of Object.entries({
    "a body": { headers: { "content-type": "application/json" }, body: endless("x".repeat(100)) },
    "an event": {
      headers: eventStream,
      body: Stream.concat(Stream.make("data: "), endless("界".repeat(100)))
    },
    "an event among comments": { headers: eventStream, body: endless("data: xxxxxxxx\n: hi\n") },
    "a declared length": {
      headers: { "content-type": "application/json", "content-length": "9999" },
      body: Stream.never
    }
  })) {
    it.effect(
      `${name} past the size limit is refused`,
      withClient({ client: { maxMessageSize: 2000, listen: false } }, function* ({ client, server }) {
        yield* server.inject({ respond })
        expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ _tag: "TooLarge", limit: 2000 })
        yield* settle
        expect(yield* server.connections).toBe(0)
      })
    )
  }
})

describe("lists", () => {
  const tool = (name, more = {}) => ({ name, inputSchema: { type: "object" }, ...more })
  const pages = (page) => ({
    on: "tools/list",
    times: Infinity,
    respond: (r) => ({ json: replyTo(r, page(r.message.params?.cursor)) })
  })
  it.effect(
    "an empty cursor that the server refuses was the end",
    withClient({}, function* ({ client, server }) {
      yield* server.inject(
        { ...pages(() => ({ tools: [tool("a")], nextCursor: "" })), times: 1 },
        { on: "tools/list", respond: { status: 400 } }
      )
      expect(yield* client.listTools).toEqual([tool("a")])
    })
  )

  for (const [name, page, expected] of [
    ["a cursor that never advances", () => ({ tools: [tool("a")], nextCursor: "same" }), ["a"]],
    ["cursors in a ring", (at = "x") => ({ tools: [tool(at)], nextCursor: at === "x" ? "y" : "x" }), ["x", "y"]],
    [
      "an empty cursor",
      (at) => (at === "" ? { tools: [tool("b")], nextCursor: null } : { tools: [tool("a")], nextCursor: "" }),
      ["a", "b"]
    ],
    [
      "a number for a cursor",
      (at) => (at === 2 ? { tools: [tool("b")] } : { tools: [tool("a")], nextCursor: 2 }),
      ["a", "b"]
    ],
    ["tools with no schema", () => ({ tools: [{ name: "a" }, tool("b", { inputSchema: null })] }), ["a", "b"]],
    ["a null list", () => ({ tools: null }), []],
    [
      "broken tools",
      () => ({ tools: [tool("a"), tool("bad", { inputSchema: "object" }), null, {}, tool("b")] }),
      ["a", "b"]
    ]
  ]) {
    it.effect(
      `${name} gives each item once`,
      withClient({ faults: [pages(page)] }, function* ({ client }) {
        expect((yield* quiet(client.listTools)).map((one) => one.name)).toEqual(expected)
      })
    )
  }

  it.effect(
    "endless pages are capped",
    withClient(
      { faults: [pages((at = "0") => ({ tools: [], nextCursor: String(Number(at) + 1) }))] },
      function* ({ client }) {
        expect(yield* Effect.flip(client.listTools)).toMatchObject({ _tag: "TooLarge", limit: 1000 })
      }
    )
  )
})

describe("stateless requests", () => {
  const inputSchema = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } }
  const tools = [
    { name: "天気", inputSchema },
    { name: "bad", inputSchema: { type: "object", properties: { n: { type: "number", "x-mcp-header": "N" } } } }
  ]

  it.effect(
    "mirror their name and arguments, learning the tool when refused",
    withClient({ era: "stateless", tools }, function* ({ client, seen, server }) {
      yield* client.callTool("天気", { region: " eu" }, { meta: { trace: 1 } })
      const [refused, mended] = yield* seen("tools/call")
      expect(refused.headers).toMatchObject({
        "mcp-method": "tools/call",
        "mcp-name": "=?base64?5aSp5rCX?=",
        "mcp-protocol-version": "2026-07-28"
      })
      expect([mended.headers["mcp-param-region"], mended.message.params._meta.trace]).toEqual(["=?base64?IGV1?=", 1])
      expect(yield* server.runs).toHaveLength(1)
      expect((yield* quiet(client.listTools)).map(({ name }) => name)).toEqual(["天気"])
    })
  )

  it.effect(
    "are not sent again for a mismatch code that a tool passed on",
    withClient({ era: "stateless" }, function* ({ client, seen, server }) {
      yield* server.inject({
        on: "tools/call",
        respond: (r) => ({ json: { id: r.message.id, error: { code: -32020, message: "upstream" } } })
      })
      expect([(yield* Effect.flip(client.callTool("echo"))).code, (yield* seen("tools/call")).length]).toEqual([
        -32020, 1
      ])
    })
  )

  const again = (r) => ({ json: replyTo(r, { resultType: "input_required", requestState: "again" }) })
  it.effect(
    "stop after 32 input rounds",
    withClient({ era: "stateless" }, function* ({ client, seen, server }) {
      yield* server.inject({ times: Infinity, respond: again })
      expect((yield* during("10 seconds", Effect.flip(client.callTool("echo"))))._tag).toBe("TooLarge")
      expect(new Set((yield* seen("tools/call")).map(({ message }) => message.id)).size).toBe(33)
    })
  )

  it.effect(
    "are never called not-run once a round has run",
    withClient({ era: "stateless" }, function* ({ client, server }) {
      yield* server.inject({ respond: again }, { respond: { status: 403 } })
      expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ _tag: "Refused", delivery: "unknown" })
    })
  )
})
