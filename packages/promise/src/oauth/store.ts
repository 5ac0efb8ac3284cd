/** A store of Promises as OAuth's storage. */
import * as Effect from "#compat/Effect"
import * as KeyValueStore from "#compat/KeyValueStore"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import * as Stored from "#compat/Stored"
import { CredentialLock, type OAuth } from "effect-mcp-client/auth"
import { failedTo } from "#internal/protocol/errors"
import { reasonOf } from "#internal/protocol/values/text"
import type { OAuthStore } from "./types.js"
import { holding } from "../lock.js"
import { type Effectful, type Given, later } from "../attempt.js"

const call = <A>(use: () => Given<A>) => Effect.mapError(later(use), (cause) => ({ description: reasonOf(cause) }))

/** One for the process, since any number of clients may be given the same store. */
const processLock = Effect.runSync(
  Effect.flatMap(Scope.make(), (scope) => Layer.buildWithScope(CredentialLock.layerMemory, scope))
)

const lockOf = (lock: NonNullable<Effectful<OAuthStore>["lock"]>): CredentialLock.CredentialLock => ({
  acquire: (name) =>
    Effect.mapError(
      holding(() => lock(name)),
      failedTo("lock the credentials")
    )
})

export const storeLayer = (store: Effectful<OAuthStore>): Layer.Layer<OAuth.Storage> => {
  const unused = Effect.die(new Error("OAuth neither counts nor clears its store"))
  const keyValues = KeyValueStore.fromTexts({
    get: (key) =>
      Effect.map(
        call(() => store.get(key)),
        Stored.of
      ),
    set: (key, value) => Effect.asVoid(call(() => store.set(key, value))),
    remove: (key) => Effect.asVoid(call(() => store.delete(key))),
    clear: unused,
    keys: unused
  })
  return Layer.merge(
    Layer.succeed(KeyValueStore.Service, keyValues),
    store.lock
      ? Layer.succeed(CredentialLock.CredentialLock, lockOf(store.lock.bind(store)))
      : Layer.succeedContext(processLock)
  )
}
