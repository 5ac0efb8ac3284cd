/** Signing in and out without a client. Each takes the options of `connect`, for its `oauth`, `tls` and `proxy`. */
import * as Effect from "effect/Effect"
import type { Wire } from "effect-mcp-client/Wire"
import { NodeWire } from "effect-mcp-client/node"
import { load, type Loaded, oauthOf } from "./loader.js"
import type { SignInStatus } from "./types.js"
import { run } from "../run.js"
import type { Options } from "../client/types.js"

const withOAuth = <A>(options: Options, use: (loaded: Loaded) => Effect.Effect<A, unknown, Wire>): Promise<A> =>
  run(Effect.provide(Effect.flatMap(load(options), use), NodeWire.layer(options)), options.signal)

/** Signs in now, even when signed in already. */
export const signIn = (url: string | URL, options: Options = {}): Promise<SignInStatus> =>
  withOAuth(options, ({ layer, OAuth }) =>
    Effect.flatMap(OAuth.OAuth, (oauth) => oauth.signIn).pipe(Effect.provide(layer(url, oauthOf(options))))
  )

/** Removes the stored credentials. `forgotten` means that the authorization server did not confirm a revocation. */
export const signOut = (url: string | URL, options: Options = {}): Promise<"revoked" | "forgotten" | "not-signed-in"> =>
  withOAuth(options, ({ layer, OAuth }) =>
    Effect.flatMap(OAuth.OAuth, (oauth) => oauth.signOut).pipe(Effect.provide(layer(url, oauthOf(options))))
  )

export const signInStatus = (url: string | URL, options: Options = {}): Promise<SignInStatus> =>
  withOAuth(options, ({ layer, OAuth }) =>
    Effect.flatMap(OAuth.OAuth, (oauth) => oauth.status).pipe(Effect.provide(layer(url, oauthOf(options))))
  )

/**
 * Begins a web application's sign-in, and gives the page to redirect the user to. `data` is any JSON value, such as the
 * page to return to. It stays in the store until `finishSignIn` gives it back.
 */
export const beginSignIn = (
  url: string | URL,
  redirectUri: string | URL,
  options: Options & { readonly data?: unknown } = {}
): Promise<URL> =>
  withOAuth(options, ({ OAuth, storage }) =>
    Effect.provide(
      OAuth.begin({ ...oauthOf(options), url, redirectUri, data: options.data }),
      storage(oauthOf(options))
    )
  )

/** Finishes it, in any process with the same store. `callback` is the URL, or path and query, of the user's return. */
export const finishSignIn = (
  url: string | URL,
  callback: string | URL,
  options: Options = {}
): Promise<SignInStatus & { readonly data?: unknown }> =>
  withOAuth(options, ({ OAuth, storage }) =>
    Effect.provide(OAuth.finish({ ...oauthOf(options), url }, callback), storage(oauthOf(options)))
  )
