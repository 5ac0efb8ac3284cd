import * as Context from "#compat/Context"
import * as Effect from "#compat/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { Account, BearerAuth } from "../../BearerAuth.js"
import * as McpClient from "../../McpClient.js"
import type { CallError } from "../../McpError.js"
import { RequestSigner } from "../../RequestSigner.js"
import { Wire } from "../../Wire.js"
import { PoolAccount } from "../client/Journal.js"
import { OpeningWatcher } from "../client/OpeningWatcher.js"
import { ownCredentials, type WithCredentials } from "../http/credentials/inContext.js"

export interface Credentials<E, R> {
  /** Built on this client's wire, so that its TLS and proxy settings apply to signing in too. */
  readonly auth?: Layer.Layer<BearerAuth, E, R> | undefined
  readonly signer?: Layer.Layer<RequestSigner, E, R> | undefined
}

type Options<E, R> = McpClient.Options & Credentials<E, R> & { readonly tls?: { readonly cert?: unknown } | undefined }

const watched = (auth: BearerAuth, watcher: OpeningWatcher): BearerAuth => ({
  account: auth.account,
  signIn: auth.signIn,
  credential: (request) => auth.credential(request),
  observe: (head) => auth.observe?.(head),
  recover: (challenge) =>
    auth.recover({
      ...challenge,
      askPerson: (wait) =>
        Effect.acquireUseRelease(
          Effect.sync(() => watcher.signingIn(true)),
          () => challenge.askPerson(wait),
          () => Effect.sync(() => watcher.signingIn(false))
        )
    })
})

/** A Layer of credentials may build a client of its own, which is not the one that a group waits for. */
const build = <A, E, R>(
  layer: Layer.Layer<A, E, R>,
  account: string | undefined
): Effect.Effect<Context.Context<A>, E, R | Scope.Scope> =>
  Effect.updateContext(Layer.build(layer), (context: Context.Context<R | Scope.Scope>) => {
    const unwatched = Context.without(context, OpeningWatcher)
    // Under a pool, users stay apart even if their options all name one account.
    const pooled = Option.getOrUndefined(Context.getOption(context, PoolAccount))
    const user = pooled ?? account
    return user ? Context.add(unwatched, Account, user) : unwatched
  })

const connect = <E, R>(
  options: Options<E, R>
): Effect.Effect<McpClient.McpClient, CallError | E, R | Wire | Scope.Scope> =>
  Effect.gen(function* () {
    const { account, tls } = options
    const signing = options.signer ? yield* build(options.signer, account) : undefined
    const authorizing = options.auth && build(options.auth, account)
    const built = authorizing && (yield* signing ? Effect.provide(authorizing, signing) : authorizing)
    const auth = built && Context.get(built, BearerAuth)
    const watcher = Option.getOrUndefined(yield* Effect.serviceOption(OpeningWatcher))
    const own: McpClient.Options & WithCredentials = {
      ...options,
      [ownCredentials]: {
        auth: auth && watcher ? watched(auth, watcher) : auth,
        signer: signing && Context.get(signing, RequestSigner),
        certificate: tls?.cert === undefined ? undefined : String(tls.cert)
      }
    }
    return yield* McpClient.make(own)
  })

/** A client on `wire`, with the credentials that its options name. Its callbacks do not see those. */
export const clientOn = <E, R>(
  wire: Wire,
  options: Options<E, R>
): Effect.Effect<McpClient.McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope> =>
  Effect.provideService(connect(options), Wire, wire)
