// Each service is written here from public names alone, as an application would write it.
import { Context, Effect, expect, it, Layer, Redacted, Stream } from "#test/effect"
import {
  BearerAuth,
  ClientTransport,
  HttpTransport,
  Listener,
  McpClient,
  McpError,
  ResumableStream,
  Session
} from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { pass } from "./features/script.js"
import { during, echo, eras, forever, gap, hear, resumes, settle, text, withServer } from "./support.js"

const ownSession = (transitions) => {
  let known = Session.initial
  const save = () => Effect.suspend(() => Session.saved(known))
  const transition = (change) => {
    transitions.push(change._tag)
    known = Session.next(known, change)
  }
  return {
    known: () => known,
    transition,
    get state() {
      return known.state
    },
    save,
    detach: () => Effect.tap(save(), () => Effect.sync(() => transition({ _tag: "Detached" })))
  }
}

const ownAuth = (challenges) => ({
  credential: () => Effect.sync(() => ({ token: Redacted.make(`token-${challenges.length}`) })),
  recover: ({ rejected, status }) => Effect.sync(() => challenges.push([status, Redacted.value(rejected)]) > 0)
})

/** Reopens at once, with no back-off. */
const ownStreams = (breaks) => {
  const resume = (stream, cause) =>
    Effect.sync(() => breaks.push({ kind: stream.kind, cursor: stream.cursor() })).pipe(
      Effect.andThen(stream.decide(cause)),
      Effect.andThen(Effect.catch(stream.reopen, (next) => resume(stream, next)))
    )
  return { resume, open: () => Stream.empty }
}

/** Notes what passes, and withholds the log message "noise". */
const ownListener = (passed) => {
  let source
  return {
    attach: (given) => Effect.sync(() => void (source = given)),
    start: Effect.suspend(() => source.start),
    follow: (params) => source.follow(params),
    subscribe: Effect.map(
      Effect.suspend(() => source.subscribe),
      (all) =>
        all.pipe(
          Stream.tap(({ method }) => Effect.sync(() => passed.push(method))),
          Stream.filter(({ params }) => params?.data !== "noise")
        )
    ),
    takePending: Effect.suspend(() => source.takePending),
    waitPending: Effect.suspend(() => source.waitPending)
  }
}

const connectOwn = (options = {}, replaced = {}) =>
  Effect.gen(function* () {
    const notes = { transitions: [], challenges: [], breaks: [], passed: [] }
    const session = ownSession(notes.transitions)
    const services = Layer.mergeAll(
      Layer.succeed(Session.Session, session),
      Layer.succeed(BearerAuth.BearerAuth, ownAuth(notes.challenges)),
      Layer.succeed(ResumableStream.ResumableStream, replaced.streams ?? ownStreams(notes.breaks)),
      Layer.succeed(Listener.Listener, replaced.listener ?? ownListener(notes.passed))
    )
    const built = yield* Layer.build(Layer.provide(McpClient.layerWith({ url: TestServer.url, ...options }), services))
    return { ...notes, session, client: Context.get(built, McpClient.McpClient) }
  })

const counting = {
  name: "counting",
  run: (_, call) =>
    Effect.as(
      Effect.forEach([1, 2, 3], (progress) => call.progress({ progress })),
      "counted"
    )
}
const tools = [echo, forever, counting]

for (const era of eras) {
  it.effect(
    `a call uses the Session and the BearerAuth: ${era}`,
    withServer({ era, token: "token-0" }, function* ({ seen, server }) {
      const { challenges, client, session } = yield* connectOwn({ listen: false })
      expect(session.known().server.era).toBe(era)
      yield* server.requireToken("token-1")
      expect(yield* client.callTool("echo")).toMatchObject(text("ok"))
      expect(challenges).toEqual([[401, "token-0"]])
      expect((yield* seen("tools/call")).map(({ headers }) => headers.authorization)).toEqual([
        "Bearer token-0",
        "Bearer token-1"
      ])
      expect(yield* server.runs).toHaveLength(1)
    })
  )

  it.effect(
    `a gap reaches subscribers through the Listener: ${era}`,
    withServer({ era, replay: false }, function* ({ server }) {
      const { client, passed } = yield* connectOwn()
      const heard = yield* hear(client)
      yield* server.awaitListener
      yield* pass(3_000)
      yield* server.disconnect
      yield* pass(1_000, 250)
      yield* server.setTools([])
      yield* settle
      expect(heard).toEqual([gap, "notifications/tools/list_changed"])
      expect(passed).toEqual(expect.arrayContaining(heard))
    })
  )
}

it.effect(
  "subscribers do not hear what the Listener withholds",
  withServer({}, function* ({ server }) {
    const heard = yield* hear((yield* connectOwn()).client)
    yield* server.awaitListener
    for (const data of ["one", "noise", "two"]) yield* server.notify("notifications/message", { level: "info", data })
    yield* settle
    expect(heard).toEqual(["one", "two"])
  })
)

it.effect(
  "a Listener that refuses to attach fails the client before anything is sent",
  withServer({}, function* ({ server }) {
    const refusal = new McpError.InvalidOption({ message: "Taken.", delivery: "not-run" })
    const listener = { ...ownListener([]), attach: () => Effect.fail(refusal) }
    expect(yield* Effect.flip(connectOwn({}, { listener }))).toMatchObject({ message: "Taken." })
    expect(yield* server.requests).toEqual([])
  })
)

it.effect(
  "the ResumableStream mends a call's stream, with nothing lost or repeated",
  withServer({ tools }, function* ({ server }) {
    const { breaks, client } = yield* connectOwn({ listen: false })
    yield* server.inject({ on: "tools/call", cut: { afterEvents: 1 } }, { on: resumes, cut: { afterEvents: 1 } })
    const reports = []
    const onProgress = ({ progress }) => Effect.sync(() => reports.push(progress))
    // The clock stands still, so the usual loop would never get past its back-off.
    expect(yield* client.callTool("counting", {}, { onProgress })).toMatchObject(text("counted"))
    expect(reports).toEqual([1, 2, 3])
    const cursors = (yield* server.requests).filter(resumes).map(({ headers }) => headers["last-event-id"])
    expect(cursors).toHaveLength(2)
    expect(breaks).toEqual(cursors.map((cursor) => ({ kind: "call", cursor })))
    expect(yield* server.runs).toHaveLength(1)
  })
)

it.effect(
  "a ResumableStream that gives up fails the call, which is not sent again",
  withServer({ tools }, function* ({ server }) {
    const streams = { resume: (_, cause) => Effect.fail(cause), open: () => Stream.empty }
    const { client } = yield* connectOwn({ listen: false }, { streams })
    yield* server.inject({ on: "tools/call", cut: { afterEvents: 0 } })
    expect(yield* during("30 seconds", Effect.flip(client.callTool("echo")))).toMatchObject({ delivery: "unknown" })
    expect((yield* server.requests).filter(resumes)).toEqual([])
    expect(yield* server.runs).toHaveLength(1)
  })
)

it.effect(
  "the Session sees its loss and renewal, and what it saves serves another client",
  withServer({}, function* ({ connect, seen, server }) {
    const saved = yield* Effect.scoped(
      Effect.gen(function* () {
        const { client, session, transitions } = yield* connectOwn({ listen: false })
        const first = session.known().token
        yield* server.expireSessions
        yield* client.callTool("echo")
        expect(transitions).toEqual(expect.arrayContaining(["Lost", "Renewed"]))
        expect(session.known()).toMatchObject({ generation: 1, lost: false })
        expect(session.known().token).not.toBe(first)
        return yield* client.detach
      })
    )
    yield* (yield* connect({ session: saved })).callTool("echo")
    expect((yield* seen("tools/call")).at(-1).headers["mcp-session-id"]).toBe(saved.sessionId)
    expect([(yield* seen("initialize")).length, yield* seen("DELETE")]).toEqual([2, []])
  })
)

const connectWrapped = Effect.gen(function* () {
  const services = yield* Layer.build(HttpTransport.layer({ url: TestServer.url }))
  const inner = Context.get(services, ClientTransport.ClientTransport)
  const methods = []
  const wrapped = {
    send: (method, params, options) => (methods.push(method), inner.send(method, params, options)),
    notify: (method, params) => (methods.push(method), inner.notify(method, params))
  }
  const context = Context.add(services, ClientTransport.ClientTransport, wrapped)
  return { methods, client: yield* Effect.provide(McpClient.makeTransport(), context) }
})

for (const era of eras) {
  it.effect(
    `a wrapped ClientTransport carries a call's headers and progress, and the server is still heard: ${era}`,
    withServer({ era, tools }, function* ({ seen, server }) {
      const { client, methods } = yield* connectWrapped
      const heard = yield* hear(client)
      const reports = []
      const onProgress = ({ progress }) => Effect.sync(() => reports.push(progress))
      yield* client.callTool("counting", {}, { headers: { "x-user": "ann" }, onProgress })
      expect([methods.at(-1), reports]).toEqual(["tools/call", [1, 2, 3]])
      expect(yield* seen("tools/call")).toMatchObject([{ headers: { "x-user": "ann" } }])
      yield* server.awaitListener
      yield* server.setTools([])
      yield* settle
      expect(heard).toEqual(["notifications/tools/list_changed"])
    })
  )

  it.effect(
    `a wrapped ClientTransport keeps a call's delivery and its timeout: ${era}`,
    withServer({ era, tools }, function* ({ server }) {
      const { client } = yield* connectWrapped
      const failure = (name) => during("10 seconds", Effect.flip(client.callTool(name, {}, { timeout: 5_000 })))
      yield* server.inject({ on: "tools/call", respond: { status: 413 } }, { on: "tools/call", cut: "after-run" })
      expect([yield* failure("echo"), yield* failure("echo"), yield* failure("forever")]).toMatchObject([
        { _tag: "Refused", delivery: "not-run" },
        { _tag: "Io", delivery: "unknown" },
        { _tag: "Timeout", delivery: "unknown" }
      ])
      expect((yield* server.runs).map(({ state }) => state)).toEqual(["done", "cancelled"])
    })
  )
}
