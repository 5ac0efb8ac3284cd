/** Turns the `oauth` option into Layers. Only ever imported dynamically, so that other programs do not load OAuth. */
import * as Effect from "effect/Effect"
import * as Layer from "#compat/Layer"
import { OAuth } from "effect-mcp-client/auth"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import type { InvalidOption } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { invalidOption } from "#internal/protocol/errors"
import type { SignInDefaults } from "../Platform.js"
import { checkKeys } from "./keys.js"
import { storeLayer } from "./store.js"
import type { Assertion, OAuthOptions } from "./types.js"
import { attempt, type Effectful } from "../attempt.js"

export { checkKeys, OAuth }

export const storage = (
  defaults: SignInDefaults,
  oauth: Effectful<OAuthOptions>
): Layer.Layer<OAuth.Storage, InvalidOption> => (oauth.store ? storeLayer(oauth.store) : defaults.storage(oauth))

const assertionOf = (given: Effectful<Assertion>): OAuth.Assertion =>
  typeof given === "function" ? Effect.suspend(() => attempt(given)) : given

const invalid = (message: string) => Layer.fail(invalidOption(message))

/** Without the two that Effect has Layers for. */
export const commonOf = ({ grant, store, ...common }: Effectful<OAuthOptions>): Omit<OAuth.Options, "url"> => common

export const layer = (
  defaults: SignInDefaults,
  url: string | URL,
  oauth: Effectful<OAuthOptions>
): Layer.Layer<BearerAuth | OAuth.OAuth, InvalidOption, Wire> => {
  const options = { ...commonOf(oauth), url }
  const needs = (name: string) => invalid(`The ${oauth.grant} grant needs \`oauth.${name}\``)
  // A grant that needs nobody stores only its secret's issuer, and can do without a store.
  const anyStorage = Layer.catchCause(storage(defaults, oauth), () => Layer.empty)
  switch (oauth.grant) {
    case undefined:
    case "authorization_code": {
      const agent = defaults.userAgent(oauth)
      const grant = agent ? Layer.provide(OAuth.layer(options), agent) : OAuth.layerStored(options)
      return Layer.provide(grant, storage(defaults, oauth))
    }
    case "device_code": {
      const { onCode } = oauth
      const show = onCode ? (code: OAuth.DeviceCode) => attempt(() => onCode(code)) : defaults.showCode
      if (!show) return needs("onCode")
      return Layer.provide(OAuth.layerDeviceCode({ ...options, onCode: show }), storage(defaults, oauth))
    }
    case "stored":
      return Layer.provide(OAuth.layerStored(options), storage(defaults, oauth))
    case "client_credentials":
      if (!oauth.client) return needs("client")
      return Layer.provide(OAuth.layerClientCredentials({ ...options, client: oauth.client }), anyStorage)
    case "jwt_bearer": {
      const { assertion, client } = oauth
      if (!client || !assertion) return needs(client ? "assertion" : "client")
      return Layer.provide(OAuth.layerJwtBearer({ ...options, client, assertion: assertionOf(assertion) }), anyStorage)
    }
    case "enterprise": {
      const { client, identityProvider: provider } = oauth
      if (!client) return needs("client")
      if (!provider?.client || !provider.idToken)
        return needs("identityProvider`, with `issuer`, `client` and `idToken")
      const identityProvider = { ...provider, idToken: assertionOf(provider.idToken) }
      return Layer.provide(OAuth.layerEnterprise({ ...options, client, identityProvider }), anyStorage)
    }
    default:
      return invalid(
        "`oauth.grant` must be authorization_code, device_code, stored, client_credentials, jwt_bearer or enterprise"
      )
  }
}
