/** Gets the client an identity: the one in the options, a metadata document, or a dynamic registration. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import * as oauth from "oauth4webapi"
import { failure, shown } from "../../internal/failure.js"
import { send } from "../../internal/http.js"
import { reachOf } from "../../internal/reach.js"
import { identityOf, secretMethod } from "./clientAuth.js"
import { compose } from "./compose.js"
import type { Env } from "./discovery.js"
import { millisOf, outcomeOf, serverOf } from "./endpoint.js"
import type { Identity, Metadata, Registration, Target } from "../tokens/records.js"
import type { Vault } from "../tokens/vault.js"

export const deviceGrant = "urn:ietf:params:oauth:grant-type:device_code"

const RegistrationReply = Schema.Struct({
  client_id: Schema.String,
  client_secret: Schema.optional(Schema.String),
  client_secret_expires_at: Schema.optional(Schema.Unknown),
  token_endpoint_auth_method: Schema.optional(Schema.Literal("none", "client_secret_basic", "client_secret_post"))
})

/** Some servers hold a client to the scopes that it registered; others refuse to register one that they do not list. */
const scopesToRegister = ({ metadata, scopes }: Target): ReadonlyArray<string> =>
  scopes.filter((scope) => metadata.scopes_supported?.includes(scope) ?? true)

/** A secret on a user's machine protects nothing, so be a public client unless the server has ruled that out. */
const methodToRegister = (metadata: Metadata): Identity["method"] =>
  (metadata.token_endpoint_auth_methods_supported?.includes("none") ?? true) ? "none" : secretMethod(metadata)

const applicationType = (redirectUri: string | undefined): "web" | "native" =>
  redirectUri !== undefined && /^https?:/i.test(redirectUri) && reachOf(new URL(redirectUri)) !== "loopback"
    ? "web"
    : "native"

const clientRequired = (metadata: Metadata, why: string): Authorization => {
  const document = metadata.client_id_metadata_document_supported ? ", or give a `clientMetadataUrl`" : ""
  return failure(`${why}. Register a client there and give it as \`client\`${document}`, "client_required")
}

const register = ({ settings, wire }: Env, target: Target, redirectUri: string | undefined) =>
  Effect.gen(function* () {
    const { metadata } = target
    if (metadata.registration_endpoint === undefined) {
      return yield* clientRequired(metadata, `${shown(metadata.issuer)} does not register clients by itself`)
    }
    const scopes = scopesToRegister(target)
    const asked = methodToRegister(metadata)
    const refreshes = metadata.grant_types_supported?.includes("refresh_token") ?? true
    const description = {
      client_name: "effect-mcp-client",
      application_type: applicationType(redirectUri),
      token_endpoint_auth_method: asked,
      grant_types: [redirectUri ? "authorization_code" : deviceGrant, ...(refreshes ? ["refresh_token"] : [])],
      response_types: redirectUri ? ["code"] : [],
      redirect_uris: redirectUri ? [redirectUri] : [],
      ...(scopes.length > 0 && { scope: scopes.join(" ") }),
      ...settings.clientMetadata
    }
    const request = yield* compose((capture) =>
      oauth.dynamicClientRegistrationRequest(serverOf(metadata), description, capture)
    )
    const answer = yield* send(wire, request)
    const reply = yield* Effect.mapError(outcomeOf(RegistrationReply, request, answer), (error) =>
      // Registration is open only to those whom the server has invited.
      answer.status === 401 || answer.status === 403 ? clientRequired(metadata, error.message) : error
    )
    const secret = reply.client_secret
    // A server that hands out a secret, and does not say how to use it, still expects it.
    const method = secret === undefined ? "none" : (reply.token_endpoint_auth_method ?? secretMethod(metadata))
    const registration: Registration = {
      identity: {
        source: "registration",
        id: reply.client_id,
        method,
        secret: secret === undefined ? undefined : Redacted.make(secret)
      },
      redirectUri,
      scopes,
      expiresAt: millisOf(reply.client_secret_expires_at)
    }
    return registration
  })

const serves = (known: Registration, target: Target, redirectUri: string | undefined, now: number): boolean =>
  known.redirectUri === redirectUri &&
  (known.expiresAt ?? Infinity) > now &&
  scopesToRegister(target).every((scope) => known.scopes.includes(scope))

/** Who the client is for a sign-in that returns to `redirectUri`; without one, for the device flow. */
export const identify = (
  env: Env,
  vault: Vault,
  target: Target,
  redirectUri: string | undefined
): Effect.Effect<Identity, Authorization> =>
  Effect.gen(function* () {
    const { client, clientMetadataUrl } = env.settings
    if (client !== undefined) return identityOf(client, target.metadata)
    if (clientMetadataUrl !== undefined && target.metadata.client_id_metadata_document_supported) {
      const document: Identity = { source: "document", id: clientMetadataUrl, method: "none" }
      return document
    }
    const slot = vault.registration(target.metadata.issuer)
    const known = yield* slot.read
    if (known !== undefined && serves(known, target, redirectUri, yield* Clock.currentTimeMillis)) return known.identity
    const registration = yield* register(env, target, redirectUri)
    yield* slot.write(registration)
    return registration.identity
  })

/**
 * A server that has forgotten a client shows an error page and never calls back. So the registration is kept out of
 * the store during a sign-in, and only success puts it back: the next attempt, even after a kill, registers anew.
 */
export const onProbation = <A>(
  vault: Vault,
  { metadata }: Target,
  signIn: Effect.Effect<A, Authorization>
): Effect.Effect<A, Authorization> => {
  const slot = vault.registration(metadata.issuer)
  return Effect.flatMap(slot.read, (known) =>
    known === undefined ? signIn : slot.remove.pipe(Effect.zipRight(signIn), Effect.zipLeft(slot.write(known)))
  )
}
