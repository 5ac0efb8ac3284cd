// One Layer that is given for several accounts or servers is built for each, even within a program's own Layers.
import { Effect, expect, it, Layer } from "#test/effect"
import { BearerAuth, McpClient, McpClientPool } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { server } from "./world.js"

/** Has a new token each time that it is built. */
const counting = () => {
  let built = 0
  return Layer.unwrap(Effect.sync(() => BearerAuth.layer(`token-${++built}`)))
}

const tokensAt = ({ requests }: TestServer.TestServer) =>
  Effect.map(requests, (all) => [...new Set(all.map(({ headers }) => headers.authorization))])

it.effect("each account of a pool has its own", () => {
  const auth = counting()
  const pool = McpClientPool.layer({
    connect: ({ url }) => Effect.flatMap(Layer.build(auth), (own) => Effect.provide(McpClient.make({ url }), own))
  })
  return Effect.gen(function* () {
    const { use } = yield* McpClientPool.McpClientPool
    for (const account of ["ann", "bob"]) yield* use({ account, url: TestServer.url }, (client) => client.ping)
    expect(yield* tokensAt(yield* TestServer.TestServer)).toEqual(["Bearer token-2", "Bearer token-3"])
  }).pipe(Effect.provide(pool.pipe(Layer.provide(auth), Layer.provideMerge(TestServer.layerWire()))))
})

it.effect("each server of a group has its own", () => {
  const auth = counting()
  const group = Layer.provide(TestServer.layerAll({ a: {}, b: {} }, { serverOptions: () => ({ auth }) }), auth)
  return Effect.gen(function* () {
    const tokens = yield* Effect.forEach(["a", "b"], (name) => Effect.flatMap(server(name), tokensAt))
    expect(tokens.flat().sort()).toEqual(["Bearer token-2", "Bearer token-3"])
  }).pipe(Effect.provide(group))
})
