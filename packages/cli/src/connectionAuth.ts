/** The library's OAuth Layer for each way of signing in. */
import type * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { OAuth } from "effect-mcp-client/auth"
import { NodeOAuth } from "effect-mcp-client/auth/node"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import { InvalidOption } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import type { Credentials } from "./connectionTarget.js"
import { note } from "./output.js"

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
        ? Layer.fail(new InvalidOption({ message, delivery: "not-run" }))
        : OAuth.layerClientCredentials({ ...options, client: options.client })
    }
  }
}
