import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { BearerAuth } from "../../BearerAuth.js"
import * as McpClient from "../../McpClient.js"
import type { CallError } from "../../McpError.js"
import { RequestSigner } from "../../RequestSigner.js"
import { Wire } from "../../Wire.js"
import { OpeningWatcher } from "../client/OpeningWatcher.js"
import { ownCredentials, type WithCredentials } from "../http/HttpLink.js"

export interface Credentials<E, R> {
  /** Built on this client's wire, so that its TLS and proxy settings apply to signing in too. */
  readonly auth?: Layer.Layer<BearerAuth, E, R> | undefined
  readonly signer?: Layer.Layer<RequestSigner, E, R> | undefined
}

/** A Layer of credentials may build a client of its own, which is not the one that a group waits for. */
const unwatched = <A, E, R>(build: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.mapInputContext(build, (context: Context.Context<R>) =>
    Context.unsafeMake<R>(Context.omit(OpeningWatcher)(context).unsafeMap)
  )

const withLayer = <A, E, R, S, E2, R2>(
  effect: Effect.Effect<A, E, R>,
  layer: Layer.Layer<S, E2, R2> | undefined
): Effect.Effect<A, E | E2, R | R2 | Scope.Scope> =>
  layer ? Effect.flatMap(unwatched(Layer.build(layer)), (built) => Effect.provide(effect, built)) : effect

const watched = (auth: BearerAuth, watcher: OpeningWatcher): BearerAuth => ({
  account: auth.account,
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

/** `outer` is the context before the options' Layers were added. The client's callbacks see its credentials, not theirs. */
const connect = (options: McpClient.Options, outer: Context.Context<never>) =>
  Effect.contextWithEffect((context: Context.Context<never>) => {
    if (context === outer && Option.isNone(Context.getOption(context, BearerAuth))) return McpClient.make(options)
    const both = Option.all([Context.getOption(context, BearerAuth), Context.getOption(context, OpeningWatcher)])
    const credentials = Option.isSome(both) ? Context.add(context, BearerAuth, watched(...both.value)) : context
    const own: McpClient.Options & WithCredentials = { ...options, [ownCredentials]: credentials }
    return Effect.mapInputContext(McpClient.make(own), (inner: Context.Context<Wire | Scope.Scope>) =>
      Context.merge(Context.omit(BearerAuth, RequestSigner)(inner), Context.pick(BearerAuth, RequestSigner)(outer))
    )
  })

/** A client on `wire`, with the credentials that its options name. */
export const clientOn = <E, R>(
  wire: Wire,
  options: McpClient.Options & Credentials<E, R>
): Effect.Effect<McpClient.McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope> =>
  Effect.provideService(
    Effect.contextWithEffect((outer: Context.Context<never>) =>
      withLayer(withLayer(connect(options, outer), options.auth), options.signer)
    ),
    Wire,
    wire
  )
