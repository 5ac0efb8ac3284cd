/** Single records in a `KeyValueStore`. */

import * as Effect from "#compat/Effect"
import * as KeyValueStore from "#compat/KeyValueStore"
import * as Result from "#compat/Result"
import * as Schema from "#compat/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, shown } from "../../internal/failure.js"
import type { Secrets } from "../../internal/secrets.js"
import { version } from "./records.js"

export interface Slot<A> {
  readonly read: Effect.Effect<A | undefined, Authorization>
  write(value: A): Effect.Effect<void, Authorization>
  readonly remove: Effect.Effect<void, Authorization>
}

export type Slots = <A, I>(kind: string, name: Effect.Effect<string>, value: Schema.Codec<A, I>) => Slot<A>

export const damaged = "damaged_credentials"

/** The error's own message starts with the names of a module and a method, which tell a user nothing. */
const storeFailed =
  (step: string) =>
  (error: KeyValueStore.KeyValueStoreError | Authorization): Authorization => {
    if (error._tag === "Authorization") return error
    const fault = KeyValueStore.faultOf(error)
    const place = fault.path === undefined ? "" : ` (${fault.path})`
    return failure(`Could not ${step}${place}: ${fault.description}`, fault.damaged ? damaged : undefined)
  }

export const slotsIn =
  (store: KeyValueStore.Store, url: URL, secrets: Secrets): Slots =>
  (kind, name, value) => {
    const format = Schema.fromJsonString(Schema.Struct({ version: Schema.Literal(version), value }))
    const withKey = <B>(
      step: string,
      use: (key: string) => Effect.Effect<B, KeyValueStore.KeyValueStoreError | Authorization>
    ) => Effect.flatMap(name, (name) => Effect.mapError(use(`mcp-oauth.${kind}.${name}`), storeFailed(step)))
    // The parser's own message would quote the secrets.
    const unreadable = (key: string) =>
      failure(
        `The stored credentials for ${shown(url)} are damaged, or were written by a later version. ` +
          `They were left as they are: sign out, or remove the entry ${key} from the store`,
        damaged
      )
    return {
      read: withKey("read the stored credentials", (key) =>
        Effect.flatMap(KeyValueStore.get(store, key), (text) => {
          if (text === undefined) return Effect.succeed(undefined)
          const decoded = Schema.decodeQuietly(format, text)
          return Result.isSuccess(decoded) ? Effect.succeed(decoded.success.value) : Effect.fail(unreadable(key))
        })
      ).pipe(Effect.tap((value) => Effect.sync(() => secrets.note(value)))),
      write: (value) =>
        withKey("store the credentials", (key) => {
          secrets.note(value)
          return store.set(key, Schema.encodeSync(format)({ version, value }))
        }),
      // Some stores fail to remove what is not there.
      remove: withKey("remove the stored credentials", (key) =>
        Effect.asVoid(Effect.when(store.remove(key), store.has(key)))
      )
    }
  }
