/** The only way to OAuth's code, which is loaded on first use. */
import * as Effect from "effect/Effect"
import * as Layer from "#compat/Layer"
import type { OAuth } from "effect-mcp-client/auth"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import type { InvalidOption } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { invalidOption } from "#internal/protocol/errors"
import type { Platform } from "../Platform.js"
import type { OAuthOptions } from "./types.js"
import type { Effectful } from "../attempt.js"

export interface SignInOptions {
  readonly account?: string | undefined
  readonly auth?: unknown
  readonly oauth?: boolean | Effectful<OAuthOptions> | undefined
}

export interface Loaded {
  readonly OAuth: typeof OAuth
  /** The options of `OAuth.begin` and `OAuth.finish`. */
  readonly common: Omit<OAuth.Options, "url">
  storage(): Layer.Layer<OAuth.Storage, InvalidOption>
  layer(url: string | URL): Layer.Layer<BearerAuth | OAuth.OAuth, InvalidOption, Wire>
}

/** An `account` that is there and `undefined` stays so, for OAuth to refuse. */
const oauthOf = (options: SignInOptions): Effectful<OAuthOptions> => ({
  ...("account" in options && { account: options.account }),
  ...(typeof options.oauth === "object" ? options.oauth : {})
})

export const load = (
  platform: Pick<Platform, "signIn">,
  options: SignInOptions
): Effect.Effect<Loaded, InvalidOption> =>
  Effect.gen(function* () {
    const { checkKeys, commonOf, layer, OAuth, storage } = yield* Effect.promise(() => import("./layers.js"))
    const [defaults, oauth] = [yield* platform.signIn, oauthOf(options)]
    yield* checkKeys(oauth)
    return {
      OAuth,
      common: commonOf(oauth),
      storage: () => storage(defaults, oauth),
      layer: (url) => layer(defaults, url, oauth)
    }
  })

export const oauthLayer = (
  platform: Pick<Platform, "signIn">,
  url: string | URL,
  options: SignInOptions
): Layer.Layer<BearerAuth, InvalidOption, Wire> =>
  options.auth
    ? Layer.fail(invalidOption("Give either `auth` or `oauth`, not both"))
    : Layer.unwrap(Effect.map(load(platform, options), ({ layer }) => layer(url)))
