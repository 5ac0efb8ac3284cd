/** A store of Promises as OAuth's storage. */
import { SystemError } from "@effect/platform/Error"
import * as KeyValueStore from "@effect/platform/KeyValueStore"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Scope from "effect/Scope"
import { CredentialLock, type OAuth } from "effect-mcp-client/auth"
import { failedTo } from "#internal/protocol/errors"
import { reasonOf } from "#internal/protocol/values/text"
import type { OAuthStore } from "./types.js"
import { holding } from "../lock.js"
import { attempt } from "../run.js"

const call = <A>(method: string, use: () => A | PromiseLike<A>) =>
  Effect.mapError(
    Effect.suspend(() => attempt(use)),
    (cause) => new SystemError({ module: "KeyValueStore", method, reason: "Unknown", description: reasonOf(cause) })
  )

/** One for the process, since any number of clients may be given the same store. */
const processLock = Effect.runSync(
  Effect.flatMap(Scope.make(), (scope) => Layer.buildWithScope(CredentialLock.layerMemory, scope))
)

const lockOf = (lock: NonNullable<OAuthStore["lock"]>): CredentialLock.CredentialLock => ({
  acquire: (name) =>
    Effect.mapError(
      holding(() => lock(name)),
      failedTo("lock the credentials")
    )
})

export const storeLayer = (store: OAuthStore): Layer.Layer<OAuth.Storage> => {
  const unused = Effect.dieMessage("OAuth neither counts nor clears its store")
  const keyValues = KeyValueStore.makeStringOnly({
    get: (key) =>
      Effect.map(
        call("get", () => store.get(key)),
        Option.fromNullable
      ),
    set: (key, value) => Effect.asVoid(call("set", () => store.set(key, value))),
    remove: (key) => Effect.asVoid(call("delete", () => store.delete(key))),
    clear: unused,
    size: unused
  })
  return Layer.merge(
    Layer.succeed(KeyValueStore.KeyValueStore, keyValues),
    store.lock
      ? Layer.succeed(CredentialLock.CredentialLock, lockOf(store.lock.bind(store)))
      : Layer.succeedContext(processLock)
  )
}
