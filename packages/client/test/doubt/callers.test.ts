import { Context, Effect, expect, it, Stream } from "#test/effect"
import { BearerAuth } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { Wire } from "effect-mcp-client/Wire"
import { clientOn } from "../../src/internal/assembly/clientOn.js"
import { during, event, eventStream, form, settle, withServer } from "../support.js"

const { url } = TestServer
const Tenant = Context.Service("Tenant")

it.effect(
  "a client that a callback builds does not get the credentials of the first",
  withServer({}, function* ({ seen, server }) {
    const wire = yield* Wire
    const onNotification = () => Effect.scoped(Effect.flatMap(clientOn(wire, { url }), (inner) => inner.ping))
    const outer = yield* clientOn(wire, { url, auth: BearerAuth.layer("outer"), onNotification })
    yield* during("1 second", server.setTools([]))
    yield* outer.ping
    expect((yield* seen("ping")).map(({ headers }) => headers.authorization)).toEqual([undefined, "Bearer outer"])
  })
)

it.effect.each([
  [["a"], "a"],
  [["a", "b"], "host"]
])("a question on the listener, with calls of %j under way, runs as %s", ([tenants, expected]) =>
  withServer({}, function* ({ server }) {
    const question = event({ jsonrpc: "2.0", id: "q", method: "elicitation/create", params: form })
    const body = Stream.concat(Stream.fromEffect(Effect.delay(Effect.succeed(question), 1000)), Stream.never)
    yield* server.inject({ on: "GET", respond: { headers: eventStream, body } })
    const askedAs = []
    const onElicit = () => Effect.map(Tenant, (tenant) => (askedAs.push(tenant), { action: "decline" }))
    const client = yield* Effect.provideService(clientOn(yield* Wire, { url, onElicit }), Tenant, "host")
    for (const tenant of tenants)
      yield* Effect.forkChild(Effect.provideService(client.callTool("forever"), Tenant, tenant))
    yield* during("2 seconds", settle)
    expect(askedAs).toEqual([expected])
  })()
)
