/** Single records in a `KeyValueStore`. */
import type { PlatformError } from "@effect/platform/Error"
import type { KeyValueStore } from "@effect/platform/KeyValueStore"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, shown } from "../../internal/failure.js"
import type { Secrets } from "../../internal/secrets.js"
import { version } from "./records.js"

export interface Slot<A> {
  readonly read: Effect.Effect<A | undefined, Authorization>
  write(value: A): Effect.Effect<void, Authorization>
  readonly remove: Effect.Effect<void, Authorization>
}

export type Slots = <A, I>(kind: string, name: Effect.Effect<string>, value: Schema.Schema<A, I>) => Slot<A>

export const damaged = "damaged_credentials"

/** The error's own message starts with the names of a module and a method, which tell a user nothing. */
const storeFailed =
  (step: string) =>
  (error: PlatformError | Authorization): Authorization => {
    if (error._tag === "Authorization") return error
    const system = error._tag === "SystemError" ? error : undefined
    const place = system?.pathOrDescriptor === undefined ? "" : ` (${system.pathOrDescriptor})`
    const code = system?.reason === "InvalidData" ? damaged : undefined
    return failure(`Could not ${step}${place}: ${error.description ?? error.message}`, code)
  }

export const slotsIn =
  (store: Pick<KeyValueStore, "get" | "has" | "remove" | "set">, url: URL, secrets: Secrets): Slots =>
  (kind, name, value) => {
    const format = Schema.parseJson(Schema.Struct({ version: Schema.Literal(version), value }))
    const withKey = <B>(step: string, use: (key: string) => Effect.Effect<B, PlatformError | Authorization>) =>
      Effect.flatMap(name, (name) => Effect.mapError(use(`mcp-oauth.${kind}.${name}`), storeFailed(step)))
    // The parser's own message would quote the secrets.
    const unreadable = (key: string) =>
      failure(
        `The stored credentials for ${shown(url)} are damaged, or were written by a later version. ` +
          `They were left as they are: sign out, or remove the entry ${key} from the store`,
        damaged
      )
    return {
      read: withKey("read the stored credentials", (key) =>
        Effect.flatMap(store.get(key), (text) =>
          Option.isNone(text)
            ? Effect.succeed(undefined)
            : Effect.mapBoth(Schema.decode(format)(text.value), {
                onSuccess: ({ value }) => value,
                onFailure: () => unreadable(key)
              })
        )
      ).pipe(Effect.tap(secrets.note)),
      write: (value) =>
        withKey("store the credentials", (key) => {
          secrets.note(value)
          return store.set(key, Schema.encodeSync(format)({ version, value }))
        }),
      // Some stores fail to remove what is not there.
      remove: withKey("remove the stored credentials", (key) =>
        Effect.asVoid(Effect.whenEffect(store.remove(key), store.has(key)))
      )
    }
  }
