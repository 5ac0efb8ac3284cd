/** Signing in and out without a client. Each takes the options of `connect`, for its `oauth` and its wire. */
import * as Effect from "effect/Effect"
import type { OAuth } from "effect-mcp-client/auth"
import { Wire } from "effect-mcp-client/Wire"
import type { Options } from "../client/types.js"
import type { Platform } from "../Platform.js"
import { run } from "../run.js"
import { load, type Loaded } from "./loader.js"
import type { SignInStatus } from "./types.js"

const withOAuth = <A>(
  platform: Platform,
  options: Options,
  use: (loaded: Loaded) => Effect.Effect<A, unknown, Wire>
): Promise<A> =>
  run(
    Effect.scoped(
      Effect.provideServiceEffect(Effect.flatMap(load(platform, options), use), Wire, platform.wire(options))
    ),
    options.signal
  )

type Action<A> = (platform: Platform, url: string | URL, options: Options) => Promise<A>

const action =
  <A>(use: (oauth: OAuth.OAuth) => Effect.Effect<A, unknown>): Action<A> =>
  (platform, url, options) =>
    withOAuth(platform, options, ({ layer, OAuth }) => Effect.provide(Effect.flatMap(OAuth.OAuth, use), layer(url)))

export const signIn: Action<SignInStatus> = action((oauth) => oauth.signIn)

export const signOut: Action<OAuth.SignOut> = action((oauth) => oauth.signOut)

export const status: Action<SignInStatus> = action((oauth) => oauth.status)

export const begin = (
  platform: Platform,
  url: string | URL,
  redirectUri: string | URL,
  options: Options & { readonly data?: unknown }
): Promise<URL> =>
  withOAuth(platform, options, ({ common, OAuth, storage }) =>
    Effect.provide(OAuth.begin({ ...common, url, redirectUri, data: options.data }), storage())
  )

export const finish = (
  platform: Platform,
  url: string | URL,
  callback: string | URL,
  options: Options
): Promise<SignInStatus & { readonly data?: unknown }> =>
  withOAuth(platform, options, ({ common, OAuth, storage }) =>
    Effect.provide(OAuth.finish({ ...common, url }, callback), storage())
  )
