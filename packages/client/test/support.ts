import { Effect, Fiber, Layer, Stored, Stream, TestClock } from "#test/effect"
import { HttpTransport, McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

export const eras = ["session", "stateless"]
export const eventStream = { "content-type": "text/event-stream" }
export const text = (value) => ({ content: [{ type: "text", text: value }] })
export const echo = { name: "echo", run: ({ value = "ok" }) => Effect.succeed(value) }
export const forever = { name: "forever", run: () => Effect.never }
export const form = { message: "Name?", requestedSchema: { type: "object", properties: {} } }

export const log = (data) => ({ jsonrpc: "2.0", method: "notifications/message", params: { level: "info", data } })
export const replyTo = ({ message }, result = text("ok")) => ({ jsonrpc: "2.0", id: message.id, result })
export const progressOf = ({ message }, progress) => ({
  jsonrpc: "2.0",
  method: "notifications/progress",
  params: { progressToken: message.params._meta.progressToken, progress }
})
export const event = (message, id?) => `${id === undefined ? "" : `id: ${id}\n`}data: ${JSON.stringify(message)}\n\n`

/** Event streams that end, break, or stay open after these pieces of text. */
export const ends = (...pieces) => ({ headers: eventStream, body: Stream.fromIterable(pieces) })
export const breaks = (...pieces) => ({
  headers: eventStream,
  body: Stream.concat(ends(...pieces).body, Stream.fail("cut"))
})
export const stays = (...pieces) => ({ headers: eventStream, body: Stream.concat(ends(...pieces).body, Stream.never) })

export const endless = (piece) => Stream.fromEffectRepeat(Effect.as(Effect.yieldNow, piece))

export const resumes = ({ headers }) => "last-event-id" in headers

/** Runs an Effect while the test clock moves on. */
export const during = (duration, effect) =>
  Effect.flatMap(Effect.forkChild(effect), (fiber) => Effect.andThen(TestClock.adjust(duration), Fiber.join(fiber)))

/** Lets every fiber do what it can without time passing. */
export const settle = TestClock.adjust(0)

const controls = Effect.map(TestServer.TestServer, (server) => ({
  server,
  seen: (kind) => Effect.map(server.requests, (all) => all.filter(({ method, verb }) => (method ?? verb) === kind))
}))

/** A test with the server alone. `connect` makes a client of it. */
export const withServer = (options, body) => () =>
  Effect.flatMap(controls, (tools) =>
    Effect.gen(() => body({ ...tools, connect: (more = {}) => McpClient.make({ url: TestServer.url, ...more }) }))
  ).pipe(Effect.scoped, Effect.provide(TestServer.layerWire({ era: "session", tools: [echo, forever], ...options })))

export const withClient = ({ client = {}, layer = Layer.empty, ...options }, body) =>
  withServer(options, function* (tools) {
    return yield* body({ ...tools, client: yield* Effect.provide(tools.connect(client), layer) })
  })

export const initialize = {
  jsonrpc: "2.0",
  id: "hello",
  method: "initialize",
  params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } }
}

export const withTransport = ({ config = {}, layer = Layer.empty, shake = true, ...options }, body) =>
  withServer(options, function* (tools) {
    const transport = yield* Effect.provide(HttpTransport.make({ url: TestServer.url, ...config }), layer)
    if (shake) yield* transport.postEnvelope(initialize)
    return yield* body({ ...tools, transport })
  })

/** Gathers a client's notifications as they come: the data of a log message, or else the method. Gaps in a row count once. */
export const hear = (client) =>
  Effect.gen(function* () {
    const heard = []
    const stream = yield* client.subscribe
    yield* Effect.forkScoped(
      Stream.runForEach(stream, ({ method, params }) =>
        Effect.sync(() => (method === gap && heard.at(-1) === gap ? undefined : heard.push(params?.data ?? method)))
      )
    )
    return heard
  })

export const gap = "effect-mcp-client/gap"

/** Waits with the test clock standing still, for digests and imports: they are real Promises, which it does not move. */
export const until = (holds) =>
  Effect.repeat(
    Effect.promise(() => new Promise(setImmediate)),
    { until: holds }
  )

/** A journal's store in memory, for clients that take turns. */
export const journalStore = (entries = new Map()) => ({
  entries,
  get: (name) => Effect.sync(() => Stored.of(entries.get(name))),
  set: (name, value) => Effect.sync(() => entries.set(name, value)),
  remove: (name) => Effect.sync(() => entries.delete(name)),
  lock: () => Effect.void
})

/** A step that never ends, and notes what became of it. */
export const hanging = () => {
  const step = {
    reached: false,
    interrupted: false,
    wait: Effect.suspend(() => ((step.reached = true), Effect.never)).pipe(
      Effect.onInterrupt(() => Effect.sync(() => (step.interrupted = true)))
    )
  }
  return step
}
