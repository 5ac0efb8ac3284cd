/** The only way to OAuth's code, which is loaded on first use. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import type { InvalidOption } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { invalidOption } from "#internal/protocol/errors"
import type { OAuthOptions } from "./types.js"
import type { Options } from "../client/types.js"

export type Loaded = typeof import("./layers.js")

export const oauthOf = ({ oauth }: Options): OAuthOptions => (typeof oauth === "object" ? oauth : {})

export const load = (options: Options): Effect.Effect<Loaded, InvalidOption> =>
  Effect.tap(
    Effect.promise(() => import("./layers.js")),
    ({ checkKeys }) => checkKeys(oauthOf(options))
  )

export const oauthLayer = (url: string | URL, options: Options): Layer.Layer<BearerAuth, InvalidOption, Wire> =>
  options.auth
    ? Layer.fail(invalidOption("Give either `auth` or `oauth`, not both"))
    : Layer.unwrapEffect(Effect.map(load(options), ({ layer }) => layer(url, oauthOf(options))))
