/** The records of one account at one server, in a `KeyValueStore`. */
import type { PlatformError } from "@effect/platform/Error"
import type { KeyValueStore } from "@effect/platform/KeyValueStore"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import type { Authorization } from "effect-mcp-client/McpError"
import { Store } from "#internal/runtime/platform"
import { CredentialLock } from "../../CredentialLock.js"
import { digest } from "../../internal/digest.js"
import { failure, shown } from "../../internal/failure.js"
import type { Settings } from "../options/options.js"
import { Pending, type Registration, Registrations, type SignIn, SignIns, version } from "./records.js"

export interface Slot<A> {
  readonly read: Effect.Effect<A | undefined, Authorization>
  write(value: A): Effect.Effect<void, Authorization>
  readonly remove: Effect.Effect<void, Authorization>
}

/** An empty list is no entry. */
export interface Shelf<A> {
  readonly read: Effect.Effect<ReadonlyArray<A>, Authorization>
  write(values: ReadonlyArray<A>): Effect.Effect<void, Authorization>
}

type Lock = <A, E>(effect: Effect.Effect<A, E>) => Effect.Effect<A, E | Authorization>

export interface Vault {
  /** Names the server and the account. */
  readonly key: string
  readonly signIns: Shelf<SignIn>
  readonly pending: Slot<ReadonlyArray<Pending>>
  /** Shared by the server's accounts. */
  registrations(issuer: string): Shelf<Registration>
  /** Held across a change to those. */
  readonly registering: Lock
  /**
   * Held briefly, across a read and the write that depends on it. A server spends a refresh token whether or not anyone
   * stays to hear the reply, so work that has this lock outlasts its caller, and the vault's scope waits for it.
   */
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

const shelf = <A>(slot: Slot<A & { readonly others?: ReadonlyArray<A> | undefined }>): Shelf<A> => ({
  read: Effect.map(slot.read, (first) => (first ? [{ ...first, others: undefined }, ...(first.others ?? [])] : [])),
  write: ([first, ...others]) =>
    first === undefined ? slot.remove : slot.write({ ...first, others: others.length > 0 ? others : undefined })
})

/** How long closing waits for a change that is under way. */
const grace = "5 seconds"

/** In a fiber of its own, since the one that closes a scope has often been interrupted, and could not time a wait. */
const finish = (changes: ReadonlySet<Fiber.RuntimeFiber<unknown, unknown>>): Effect.Effect<unknown> =>
  Effect.suspend(() => Fiber.awaitAll([...changes])).pipe(
    Effect.timeoutOption(grace),
    Effect.flatMap(() => Fiber.interruptAll([...changes])),
    Effect.interruptible,
    Effect.forkDaemon,
    Effect.flatMap(Fiber.await)
  )

export const makeVault = ({
  account,
  url
}: Settings): Effect.Effect<Vault, never, KeyValueStore | CredentialLock | Scope.Scope> =>
  Effect.gen(function* () {
    const store = yield* Store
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
        Effect.scoped(Effect.zipRight(lock.acquire(name), effect))

    const changes = new Set<Fiber.RuntimeFiber<unknown, unknown>>()
    yield* Effect.addFinalizer(() => (changes.size > 0 ? finish(changes) : Effect.void))
    const changing: Lock = (effect) =>
      Effect.uninterruptibleMask((restore) =>
        Effect.gen(function* () {
          const held = yield* Scope.make()
          const release = Scope.close(held, Exit.void)
          yield* Effect.onError(restore(Scope.extend(lock.acquire(`changing.${id}`), held)), () => release)
          const change = yield* Effect.forkDaemon(Effect.ensuring(Effect.interruptible(effect), release))
          changes.add(change)
          change.addObserver(() => changes.delete(change))
          return yield* restore(Fiber.join(change))
        })
      )

    return {
      key: id,
      signIns: shelf<SignIn>(slot("sign-in", Effect.succeed(id), SignIns)),
      pending: slot("pending", Effect.succeed(id), Schema.Array(Pending)),
      registrations: (issuer) => shelf<Registration>(slot("client", digest(server, issuer), Registrations)),
      registering: holding(`registering.${yield* digest(server)}`),
      changing,
      asking: holding(`asking.${id}`)
    }
  })
