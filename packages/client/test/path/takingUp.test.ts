// A keyed call whose process has gone, taken up from the journal by another.
import { Effect, expect, Fiber, it, Latch, Schedule } from "#test/effect"
import { CallJournal } from "effect-mcp-client"
import { event, hear, journalStore, resumes, settle, stays, text, until, withServer } from "../support.js"

const key = { key: "k" }

/** The clock stands still, so only a client with no back-off resumes a stream. */
const atOnce = { resume: Schedule.recurs(3) }

/** Starts the call, and gives the store as it would be found if the process died once the call could be resumed. */
const leftBehind = (connect, name) =>
  Effect.gen(function* () {
    const store = journalStore()
    const client = yield* Effect.provide(connect({ listen: false }), CallJournal.layer(store))
    yield* Effect.forkChild(client.callTool(name, {}, key))
    const entries = () => [...store.entries].map(([name, entry]) => [name, JSON.parse(entry)])
    yield* until(() => entries().some(([, { resume }]) => resume))
    return journalStore(
      new Map(entries().map(([name, entry]) => [name, JSON.stringify({ ...entry, aliveAt: -60_000 })]))
    )
  })

it.effect("subscribers hear what comes on the stream of a call that was taken up", () => {
  const gate = Latch.makeUnsafe()
  const run = (_, call) => Effect.as(gate.whenOpen(call.log("info", "nearly")), "done")
  const resumed = Latch.makeUnsafe()
  // The first process hears nothing after the priming event.
  const faults = [
    { on: "tools/call", cut: { afterEvents: 0 } },
    { on: (request) => resumes(request) && (Latch.openUnsafe(resumed), false) }
  ]
  return withServer({ tools: [{ name: "slow", run }], faults }, function* ({ connect, server }) {
    const store = yield* leftBehind(connect, "slow")
    const client = yield* Effect.provide(connect(atOnce), CallJournal.layer(store))
    const heard = yield* hear(client)
    const call = yield* Effect.forkChild(client.callTool("slow", {}, key))
    yield* resumed.await
    yield* gate.open
    expect(yield* Fiber.join(call)).toMatchObject(text("done"))
    yield* settle
    expect(heard).toEqual(["nearly"])
    expect(yield* server.runs).toHaveLength(1)
  })()
})

it.effect.each([
  { primer: "id: 1\ndata:\n\n", chunks: undefined },
  { primer: "id:1\n\n", chunks: undefined },
  { primer: "id: 1\ndata:\n\n", chunks: [1] }
])("a priming event as short as $primer, in chunks of $chunks, makes a call resumable", ({ chunks, primer }) =>
  withServer({}, function* ({ connect, seen, server }) {
    yield* server.inject({ on: "tools/call", respond: stays(primer), chunks })
    const store = yield* leftBehind(connect, "echo")
    const [{ headers, message }] = yield* seen("tools/call")
    yield* server.inject({
      on: resumes,
      respond: stays(event({ jsonrpc: "2.0", id: message.id, result: text("ok") }, 2))
    })
    const client = yield* Effect.provide(connect(atOnce), CallJournal.layer(store))
    expect(yield* client.callTool("echo", {}, key)).toMatchObject(text("ok"))
    expect((yield* server.requests).filter(resumes)).toMatchObject([
      { headers: { "last-event-id": "1", "mcp-session-id": headers["mcp-session-id"] } }
    ])
    expect(yield* seen("tools/call")).toHaveLength(1)
  })()
)
