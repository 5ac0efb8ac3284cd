/** The records of one account at one server, in a `KeyValueStore`. */
import type { PlatformError } from "@effect/platform/Error"
import { KeyValueStore } from "@effect/platform/KeyValueStore"
import * as Effect from "effect/Effect"
import * as Encoding from "effect/Encoding"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import { CredentialLock } from "../../CredentialLock.js"
import { failure, shown } from "../../internal/failure.js"
import type { Settings } from "../options/options.js"
import { Pending, Registration, SignIn, version } from "./records.js"

export interface Slot<A> {
  readonly read: Effect.Effect<A | undefined, Authorization>
  write(value: A): Effect.Effect<void, Authorization>
  readonly remove: Effect.Effect<void, Authorization>
}

type Lock = <A, E>(effect: Effect.Effect<A, E>) => Effect.Effect<A, E | Authorization>

export interface Vault {
  readonly signIn: Slot<SignIn>
  readonly pending: Slot<ReadonlyArray<Pending>>
  /** Shared by the server's accounts. */
  registration(issuer: string): Slot<Registration>
  /** Held briefly, across a read and the write that depends on it. */
  readonly changing: Lock
  /** Held for as long as a person is being asked, which must not keep others from refreshing. */
  readonly asking: Lock
}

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

/** A URL's query may be a secret, and stores differ in the characters and lengths that they take. */
const digest = (...parts: ReadonlyArray<string>): Effect.Effect<string> =>
  Effect.promise(() => crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(parts)))).pipe(
    Effect.map((hash) => Encoding.encodeHex(new Uint8Array(hash, 0, 16)))
  )

export const makeVault = ({ account, url }: Settings): Effect.Effect<Vault, never, KeyValueStore | CredentialLock> =>
  Effect.gen(function* () {
    const store = yield* KeyValueStore
    const lock = yield* CredentialLock
    const server = url.origin + url.pathname.replace(/\/+$/, "") + url.search
    const id = yield* digest(server, account ?? "")

    const slot = <A, I>(kind: string, name: Effect.Effect<string>, value: Schema.Schema<A, I>): Slot<A> => {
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
        ),
        write: (value) =>
          withKey("store the credentials", (key) => store.set(key, Schema.encodeSync(format)({ version, value }))),
        // Some stores fail to remove what is not there.
        remove: withKey("remove the stored credentials", (key) =>
          Effect.asVoid(Effect.whenEffect(store.remove(key), store.has(key)))
        )
      }
    }
    const holding =
      (name: string): Lock =>
      (effect) =>
        Effect.scoped(Effect.zipRight(lock.acquire(`${name}.${id}`), effect))

    return {
      signIn: slot("sign-in", Effect.succeed(id), SignIn),
      pending: slot("pending", Effect.succeed(id), Schema.Array(Pending)),
      registration: (issuer) => slot("client", digest(server, issuer), Registration),
      changing: holding("changing"),
      asking: holding("asking")
    }
  })
