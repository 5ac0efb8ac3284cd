import { Effect, expect, it, KeyValueStore, Stored } from "#test/effect"
import { CredentialLock, OAuth } from "effect-mcp-client/auth"
import { FileCredentials } from "effect-mcp-client/auth/node"

it.each([
  ["OAuth.layerMemoryStorage", OAuth.layerMemoryStorage],
  ["FileCredentials.layer", FileCredentials.layer({ file: "never-written.json" })]
])("%s is built by Effect.runSync", (_, layer) => {
  const services = Effect.all([KeyValueStore.Service, CredentialLock.CredentialLock])
  expect(Effect.runSync(Effect.provide(services, layer))).toMatchObject([
    { get: expect.any(Function) },
    { acquire: expect.any(Function) }
  ])
})

it("the store in memory is also used by Effect.runSync, and each build starts empty", () => {
  const swap = Effect.flatMap(KeyValueStore.Service, (store) =>
    Effect.all([Effect.tap(store.get("key"), store.set("key", "value")), store.get("key")])
  ).pipe(Effect.provide(OAuth.layerMemoryStorage))
  expect([Effect.runSync(swap), Effect.runSync(swap)]).toEqual(
    Array(2).fill([Stored.of(undefined), Stored.of("value")])
  )
})
