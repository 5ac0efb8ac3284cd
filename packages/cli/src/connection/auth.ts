/** The library's OAuth Layer for each way of signing in. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { OAuth } from "effect-mcp-client/auth"
import { NodeOAuth } from "effect-mcp-client/auth/node"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import type { Authorization, InvalidOption } from "effect-mcp-client/McpError"
import { NodeWire } from "effect-mcp-client/node"
import type { Wire } from "effect-mcp-client/Wire"
import { invalidOption } from "#internal/protocol/errors"
import type { Credentials, Target } from "./target.js"
import { type Failure, usage } from "../failures/failure.js"
import { note } from "../terminal/output.js"

const showLink = (page: URL): Effect.Effect<void> => note(`To sign in, open this page:\n${page.href}`)

export const oauthLayer = ({
  options,
  signIn
}: Extract<Credentials, { _tag: "OAuth" }>): Layer.Layer<BearerAuth | OAuth.OAuth, InvalidOption, Wire> => {
  switch (signIn) {
    case "browser":
      return NodeOAuth.layer(options)
    case "link":
      return NodeOAuth.layer({ ...options, open: showLink })
    case "device":
      return NodeOAuth.layerDeviceCode(options)
    case "never":
      return NodeOAuth.layerStored(options)
    case "client-credentials": {
      const message = "--sign-in client-credentials needs --client-id and --client-secret."
      return options.client?.secret === undefined
        ? Layer.fail(invalidOption(message))
        : OAuth.layerClientCredentials({ ...options, client: options.client })
    }
  }
}

export const withOAuth = <A>(
  target: Target,
  use: (oauth: OAuth.OAuth) => Effect.Effect<A, Authorization>
): Effect.Effect<A, Authorization | Failure | InvalidOption> => {
  if (target._tag === "Stdio") return usage(`${target.label} is a local program, which has no sign-in.`)
  if (target.credentials._tag !== "OAuth") {
    return usage("OAuth is for an http or https URL that is given no token, password or Authorization header.")
  }
  const layer = Layer.provide(oauthLayer(target.credentials), NodeWire.layer(target.options))
  return Effect.provide(Effect.flatMap(OAuth.OAuth, use), layer)
}

export const describeSignIn = (status: OAuth.Status): string => {
  if (!status.signedIn) return "Not signed in."
  const { expiresAt, issuer, refreshable, scopes } = status
  const term = refreshable || !expiresAt ? "" : ` It cannot be renewed, and ends at ${expiresAt.toLocaleString()}.`
  return `Signed in through ${issuer}${scopes.length > 0 ? `, for ${scopes.join(" ")}` : ""}.${term}`
}
