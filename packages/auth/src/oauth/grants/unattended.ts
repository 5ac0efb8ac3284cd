/** The grants that need no person. */
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import type { Authorization } from "effect-mcp-client/McpError"
import { failedTo, failure } from "../../internal/failure.js"
import { vetted } from "../server/address.js"
import { identityOf, reveal } from "../server/clientAuth.js"
import type { Env } from "../server/env.js"
import { discoverIssuer } from "../server/issuer.js"
import { type Parameters, requestTokens } from "../server/endpoint.js"
import type { Grant } from "./grant.js"
import type { Client, Secret } from "../options/options.js"
import type { Target } from "../tokens/records.js"
import { isSecret } from "../options/shapes.js"

/** A value, or an Effect that is run each time the value is needed. */
export type Assertion = Secret | Effect.Effect<Secret, unknown>

/** The organization's own authorization server, with which the user has already signed in. */
export interface IdentityProvider {
  readonly issuer: string
  /** Discovered from the issuer unless given. */
  readonly tokenEndpoint?: string | undefined
  /** This application, as the identity provider knows it. */
  readonly client: Client
  readonly idToken: Assertion
}

const current = (assertion: Assertion, what: string): Effect.Effect<string, Authorization> =>
  (Effect.isEffect(assertion) ? assertion : Effect.succeed(assertion)).pipe(
    Effect.filterOrFail(isSecret, (given) => `it must be a string, not a value of type ${typeof given}`),
    Effect.mapBoth({ onSuccess: reveal, onFailure: failedTo(`get ${what}`) })
  )

const grant = (
  env: Env,
  client: Client,
  type: string,
  proof: (target: Target) => Effect.Effect<Parameters, Authorization>
): Grant => ({
  needs: "nobody",
  // The proof is meant for one server, so another is not sought out for it.
  fits: () => true,
  obtain: (target) =>
    Effect.gen(function* () {
      const identity = identityOf(client, target.metadata)
      const parameters = { ...env.settings.parameters, scope: target.scopes.join(" "), ...(yield* proof(target)) }
      const tokens = yield* requestTokens(env, target, identity, type, parameters)
      // Running the grant again does as well as a refresh token, and checks the proof anew.
      return { target, identity, tokens: { ...tokens, refresh: undefined } }
    })
})

const jwtBearer = "urn:ietf:params:oauth:grant-type:jwt-bearer"

export const clientCredentialsGrant = (env: Env, client: Client): Grant =>
  grant(env, client, "client_credentials", () => Effect.succeed({}))

export const jwtBearerGrant = (env: Env, client: Client, assertion: Assertion): Grant =>
  grant(env, client, jwtBearer, () => Effect.map(current(assertion, "the assertion"), (assertion) => ({ assertion })))

/** Trades the user's ID token for a grant that names the MCP server and its issuer (an ID-JAG). */
const exchange = (env: Env, provider: IdentityProvider, { metadata, resource, scopes }: Target) =>
  Effect.gen(function* () {
    const { client, issuer, tokenEndpoint } = provider
    if (!URL.canParse(issuer)) return yield* failure("`identityProvider.issuer` must be a URL")
    const there: Env = { ...env, settings: { ...env.settings, client, issuer } }
    const home = new URL(issuer)
    const own =
      tokenEndpoint === undefined
        ? yield* discoverIssuer(there, issuer, home)
        : { issuer, token_endpoint: (yield* vetted(tokenEndpoint, home, env.settings)).href }
    const { access } = yield* requestTokens(
      there,
      { metadata: own, resource, scopes },
      identityOf(client, own),
      "urn:ietf:params:oauth:grant-type:token-exchange",
      {
        requested_token_type: "urn:ietf:params:oauth:token-type:id-jag",
        subject_token_type: "urn:ietf:params:oauth:token-type:id_token",
        subject_token: yield* current(provider.idToken, "the ID token"),
        audience: metadata.issuer,
        scope: scopes.join(" ")
      }
    )
    return { assertion: Redacted.value(access) }
  })

export const enterpriseGrant = (env: Env, client: Client, provider: IdentityProvider): Grant =>
  grant(env, client, jwtBearer, (target) => exchange(env, provider, target))
