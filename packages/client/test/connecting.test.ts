import {
  Config,
  configured,
  describe,
  Effect,
  expect,
  Fiber,
  it,
  Layer,
  Option,
  Queue,
  Redacted,
  Stream,
  TestClock
} from "#test/effect"
import { ClientTransport, Listener, McpClient, Session } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { readFileSync } from "node:fs"
import {
  during,
  event,
  eventStream,
  gap,
  hear,
  log,
  replyTo,
  settle,
  stays,
  text,
  withClient,
  withServer
} from "./support.js"

const kinds = (server) => Effect.map(server.requests, (all) => all.map(({ method, verb }) => method ?? verb))
const declines = (status, code, data?) => (r) => ({
  status,
  json: { jsonrpc: "2.0", id: r.message.id, error: { code, message: "no", data } }
})

describe("finding the era", () => {
  it.effect(
    "a session-era server costs one probe and one handshake",
    withClient({}, function* ({ client, server }) {
      expect(yield* kinds(server)).toEqual(["server/discover", "initialize", "notifications/initialized", "GET"])
      expect(client.server).toMatchObject({ era: "session", protocolVersion: "2025-11-25" })
      const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"))
      expect((yield* server.requests)[0].headers["user-agent"]).toBe(`effect-mcp-client/${version}`)
    })
  )

  it.effect(
    "a stateless server costs one probe",
    withClient({ era: "stateless" }, function* ({ client, server }) {
      expect([yield* kinds(server), client.server.era]).toEqual([["server/discover"], "stateless"])
    })
  )

  it.effect(
    "a pinned revision skips the probe",
    withClient({ client: { protocolVersion: "2025-03-26", listen: false } }, function* ({ client, server }) {
      expect([yield* kinds(server), client.server.protocolVersion]).toEqual([
        ["initialize", "notifications/initialized"],
        "2025-03-26"
      ])
    })
  )

  for (const [name, fault] of Object.entries({
    "an empty 200": { respond: {} },
    "a 202": { respond: { status: 202 } },
    "an empty result": { respond: (r) => ({ json: replyTo(r, {}) }) },
    "a plain 422": { respond: { status: 422, body: "expect initialize" } },
    "a 401 about the session": { respond: { status: 401, body: "Session ID is required" } },
    "a gateway's 403": { respond: { status: 403, body: "Forbidden" } },
    "a 500": { respond: { status: 500 } },
    "method not found, with a session header": {
      respond: (r) => ({ ...declines(200, -32601)(r), headers: { "mcp-session-id": "stillborn" } })
    },
    "a list of session revisions": { respond: declines(400, -32022, { supported: ["2025-11-25"] }) },
    "a reset": { cut: "before-run" },
    silence: { delay: "1 hour" }
  })) {
    it.effect(
      `a probe answered with ${name} leads to initialize`,
      withServer({ faults: [fault] }, function* ({ connect, seen }) {
        expect((yield* during("7 seconds", connect())).server.era).toBe("session")
        expect(
          (yield* seen("initialize")).map(({ headers }) => [headers["mcp-session-id"], headers["mcp-protocol-version"]])
        ).toEqual([[undefined, undefined]])
      })
    )
  }

  for (const fault of [{ delay: "1 hour" }, { respond: { status: 502 } }, { cut: "after-run" }]) {
    it.effect(
      `a stateless server gets a second chance after ${JSON.stringify(fault)}`,
      withServer({ era: "stateless", faults: [fault] }, function* ({ connect }) {
        expect((yield* during("7 seconds", connect())).server.era).toBe("stateless")
      })
    )
  }

  for (const [name, respond] of Object.entries({
    data: declines(200, -32602, { supported: ["2024-11-05", "2025-03-26"], requestedVersion: "2025-11-25" }),
    words: { status: 400, body: "Unsupported protocol version 2025-11-25 (supported: 2025-03-26, 2024-11-05)" }
  })) {
    it.effect(
      `a handshake declined with older revisions in its ${name} is made again in the newest of them`,
      withClient({ faults: [{ on: "initialize", respond }] }, function* ({ client }) {
        expect([client.server.protocolVersion, yield* client.callTool("echo")]).toEqual(["2025-03-26", text("ok")])
      })
    )
  }

  for (const status of [400, 404]) {
    const respond = { status, json: { jsonrpc: "2.0", id: null, error: { code: -32601, message: "Method not found" } } }
    it.effect(
      `a server that answers notifications with ${status} is served, in a new session too`,
      withClient(
        { faults: [{ on: "notifications/initialized", times: Infinity, respond }] },
        function* ({ client, seen, server }) {
          yield* server.expireSessions
          expect([yield* client.callTool("echo"), (yield* seen("initialize")).length]).toEqual([text("ok"), 2])
        }
      )
    )
  }

  it.effect(
    "the probe does not outlast a short timeout",
    withServer({ faults: [{ delay: "1 hour", times: Infinity }] }, function* ({ connect }) {
      expect((yield* during("1 second", Effect.flip(connect({ timeout: 500 }))))._tag).toBe("Timeout")
    })
  )

  it.effect(
    "a probe waits out a Retry-After that is longer than its own deadline",
    withServer(
      { era: "stateless", faults: [{ respond: { status: 429, headers: { "retry-after": "20" } } }] },
      function* ({ connect, server }) {
        expect((yield* during("20 seconds", connect())).server.era).toBe("stateless")
        expect((yield* server.requests).map(({ at }) => at)).toEqual([0, 20_000])
      }
    )
  )

  it.effect(
    "no revision in common is named",
    withServer(
      { faults: [{ respond: declines(400, -32022, { supported: ["2031-01-01"] }) }] },
      function* ({ connect }) {
        expect(yield* Effect.flip(connect())).toMatchObject({
          _tag: "Unsupported",
          message: expect.stringContaining("2031-01-01")
        })
      }
    )
  )
})

describe("bad input", () => {
  for (const [options, _tag, words] of [
    [{ url: "localhost:3001/mcp?key=marker" }, "Url", "http://"],
    [{ url: "http://user:marker@:80" }, "Url", "not a valid URL"],
    [{ url: "vsock:3" }, "Url", "CID:PORT"],
    [{ headers: { "X-Key": "marker\r\nEvil: 1" } }, "InvalidOption", "X-Key"],
    [{ headers: { "Authorization: marker": "" } }, "InvalidOption", "illegal name"],
    [{ timeout: -1 }, "InvalidOption", "timeout"],
    [{ protocolVersion: "2020" }, "InvalidOption", "2025-11-25"],
    [{ session: { version: 2 } }, "SessionId", "format 2"],
    [{ session: { version: 1 } }, "SessionId", "damaged"]
  ]) {
    it.effect(
      `${JSON.stringify(options)} is ${_tag}, before anything is sent`,
      withServer({}, function* ({ connect, server }) {
        const error = yield* Effect.flip(connect(options))
        expect(error).toMatchObject({ _tag, delivery: "not-run", message: expect.stringContaining(words) })
        expect(error.message).not.toContain("marker")
        expect(yield* server.requests).toEqual([])
      })
    )
  }

  it.effect(
    "a URL and headers as people type them are cleaned",
    withServer({}, function* ({ connect, server }) {
      yield* connect({ url: " http://me:p%40ss+@MCP.test/mcp#top\n", headers: { " X-Key ": " a\n", unset: undefined } })
      const [{ headers, url }] = yield* server.requests
      expect([url.href, headers["x-key"], headers.authorization]).toEqual([
        TestServer.url,
        "a",
        `Basic ${btoa("me:p@ss+")}`
      ])
    })
  )

  it.effect(
    "headers may be a Headers object",
    withServer({}, function* ({ connect, server }) {
      yield* connect({ headers: new Headers({ "X-Key": "a" }) })
      expect((yield* server.requests)[0].headers["x-key"]).toBe("a")
    })
  )

  it.effect(
    "sends the value of a Redacted header",
    withServer({}, function* ({ connect, server }) {
      yield* connect({ headers: { "X-Key": Redacted.make("a") } })
      expect((yield* server.requests)[0].headers["x-key"]).toBe("a")
    })
  )

  for (const [fault, expected] of [
    [
      { respond: { headers: { "content-type": "text/html" }, body: "<h1>Hi</h1>" } },
      { _tag: "MediaType", mediaType: "text/html" }
    ],
    [{ respond: { headers: { "content-type": "application/json" }, body: "{" } }, { _tag: "Body" }],
    [{ respond: { status: 404, body: "Cannot POST" } }, { _tag: "Refused", status: 404 }],
    [{ respond: { status: 401 } }, { _tag: "Refused", status: 401 }],
    [{ cut: "connect" }, { _tag: "Io", delivery: "not-run" }]
  ]) {
    it.effect(
      `what is not an MCP server is ${JSON.stringify(expected)} within 3 s`,
      withServer({ faults: [{ ...fault, times: Infinity }] }, function* ({ connect }) {
        expect(yield* during("3 seconds", Effect.flip(connect()))).toMatchObject(expected)
      })
    )
  }
})

describe("the HTTP+SSE transport of 2024", () => {
  const hello = { protocolVersion: "2024-11-05", capabilities: {}, serverInfo: { name: "old", version: "1" } }
  const serve = (server, endpoint = "/messages?s=1") =>
    Effect.gen(function* () {
      const out = yield* Queue.unbounded()
      const body = Stream.concat(Stream.make(`event: endpoint\ndata: ${endpoint}\n\n`), Stream.fromQueue(out))
      const respond = (r) => {
        if (r.message.id !== undefined && r.message.params?.name !== "forever") {
          Queue.offerUnsafe(out, event(replyTo(r, r.method === "initialize" ? hello : text("ok"))))
        }
        return { status: 202, body: "Accepted" }
      }
      yield* server.clearFaults
      yield* server.inject(
        { on: "GET", respond: { headers: eventStream, body } },
        { on: ({ url }) => url.pathname === "/mcp", times: Infinity, respond: { status: 405 } },
        { times: Infinity, respond }
      )
      return out
    })

  it.effect(
    "is found, and its lost stream is a lost session",
    withServer({}, function* ({ connect, seen, server }) {
      const first = yield* serve(server)
      const client = yield* connect()
      const heard = yield* hear(client)
      expect(yield* client.callTool("echo")).toEqual(text("ok"))
      yield* Queue.offer(first, event(log("pushed")))
      const pending = yield* Effect.forkChild(Effect.flip(client.callTool("forever", {}, { safe: false })))
      yield* settle
      yield* serve(server)
      yield* Queue.end(first)
      expect(yield* Fiber.join(pending)).toMatchObject({ _tag: "StreamEnded", delivery: "unknown" })
      yield* TestClock.adjust("1 second")
      expect([heard, (yield* seen("GET")).length]).toEqual([["pushed", gap], 2])
      expect(yield* client.callTool("echo")).toEqual(text("ok"))
      expect((yield* Effect.flip(client.saveSession))._tag).toBe("Unsupported")
    })
  )

  it.effect(
    "keeps the session id in its endpoint out of an error",
    withServer({}, function* ({ connect, seen, server }) {
      const out = yield* serve(server, "/messages?sessionId=marker-session")
      const client = yield* connect()
      const pending = yield* Effect.forkChild(Effect.flip(client.callTool("forever")))
      yield* settle
      const [{ message }] = yield* seen("tools/call")
      yield* Queue.offer(out, event({ id: message.id, error: { code: -32000, message: "Busy: marker-session" } }))
      expect((yield* Fiber.join(pending)).message).toBe("Busy: <redacted>")
    })
  )

  it.effect(
    "sends nothing to an endpoint on another origin",
    withServer({}, function* ({ connect, server }) {
      yield* serve(server, "http://other.test/messages")
      expect((yield* Effect.flip(connect()))._tag).toBe("Url")
      expect((yield* server.requests).filter(({ url }) => url.host !== "mcp.test")).toEqual([])
    })
  )

  it.effect(
    "tells the first real cause when the stream names no endpoint",
    withServer({}, function* ({ connect, server }) {
      yield* server.inject(
        { on: "GET", respond: stays() },
        { times: Infinity, respond: { status: 400, body: "Tenant missing" } }
      )
      expect((yield* during("6 seconds", Effect.flip(connect()))).message).toContain("Tenant missing")
      yield* settle
      expect(yield* server.connections).toBe(0)
    })
  )
})

describe("closing", () => {
  it.effect(
    "fails what is pending, sends DELETE, and leaves nothing open",
    withServer({}, function* ({ connect, seen, server }) {
      const [client, pending] = yield* Effect.scoped(
        Effect.gen(function* () {
          const client = yield* connect()
          const pending = yield* Effect.forkChild(Effect.flip(client.callTool("forever")))
          yield* settle
          return [client, pending]
        })
      )
      expect(yield* Fiber.join(pending)).toMatchObject({ _tag: "Io", reason: "closed", delivery: "unknown" })
      expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ reason: "closed", delivery: "not-run" })
      expect([(yield* seen("DELETE")).length, yield* server.connections, yield* client.state.get]).toEqual([
        1,
        0,
        { _tag: "Closed" }
      ])
    })
  )

  it.effect(
    "waits two seconds for a DELETE that hangs",
    withServer({ faults: [{ on: "DELETE", delay: "1 hour" }] }, function* ({ connect, server }) {
      yield* during("2 seconds", Effect.scoped(connect()))
      expect(yield* server.connections).toBe(0)
    })
  )
})

describe("saved sessions", () => {
  it.effect(
    "attach with no handshake and no clash of ids, and renew when forgotten",
    withServer({}, function* ({ connect, seen, server }) {
      const saved = yield* Effect.scoped(
        Effect.flatMap(connect(), (client) => Effect.andThen(client.subscribeResource("a:b"), client.detach))
      )
      const client = yield* connect({ session: JSON.parse(JSON.stringify(saved)) })
      for (let n = 0; n < 5; n++) yield* client.callTool("echo")
      expect([(yield* seen("initialize")).length, yield* seen("DELETE")]).toEqual([1, []])
      yield* server.restart
      expect(yield* client.callTool("echo")).toEqual(text("ok"))
      expect(yield* seen("resources/subscribe")).toHaveLength(2)
    })
  )

  const version1 = {
    version: 1,
    origin: "http://mcp.test",
    sessionId: "abc",
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "s", version: "1" },
    instructions: "Be brief",
    subscriptions: ["a:b"],
    logLevel: "error"
  }
  it.effect(
    "of format 1 open whole, and only for their origin",
    withServer({}, function* ({ connect }) {
      expect(yield* (yield* connect({ session: version1, listen: false })).saveSession).toEqual(version1)
      expect((yield* Effect.flip(connect({ session: version1, url: "http://other.test/mcp" })))._tag).toBe("SessionId")
    })
  )
})

describe("Layers", () => {
  it.effect(
    "layerConfig reads the URL",
    withServer({}, function* ({ server }) {
      const layer = McpClient.layerConfig({ url: Config.String("MCP_URL") })
      yield* Effect.flatMap(McpClient.McpClient, (client) => client.ping).pipe(
        Effect.provide(layer),
        Effect.provide(configured({ MCP_URL: "http://configured.test/mcp" }))
      )
      expect((yield* server.requests)[0].url.host).toBe("configured.test")
    })
  )

  it.effect("the client runs on stand-ins for its transport", () => {
    const results = { initialize: { protocolVersion: "2025-11-25" }, "tools/call": text("stand-in") }
    const transport = ClientTransport.layer({
      send: (method) => Effect.succeed(results[method] ?? {}),
      notify: () => Effect.void
    })
    const listener = Layer.effect(
      Listener.Listener,
      Effect.map(Listener.make(), (usual) => ({
        ...usual,
        start: Effect.succeed(Effect.void),
        subscribe: Effect.succeed(Stream.make(log("hi")))
      }))
    )
    const services = Layer.mergeAll(transport, listener, Session.layer())
    return Effect.gen(function* () {
      const client = yield* McpClient.McpClient
      expect(yield* client.callTool("any")).toEqual(text("stand-in"))
      expect(yield* Effect.map(Stream.runHead(client.notifications), Option.getOrThrow)).toEqual(log("hi"))
    }).pipe(Effect.provide(Layer.provide(McpClient.layerTransport(), services)))
  })
})
