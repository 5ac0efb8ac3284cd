/** An AAuth agent (draft-hardt-oauth-aauth-protocol-12): signs every request, and meets the server's requirements. */
import type { InvalidOption } from "effect-mcp-client/McpError"
import { RequestSigner } from "effect-mcp-client/RequestSigner"
import * as Wire from "effect-mcp-client/Wire"
import * as Duration from "#compat/Duration"
import * as Effect from "#compat/Effect"
import * as Layer from "#compat/Layer"
import * as Option from "effect/Option"
import type * as Redacted from "effect/Redacted"
import * as Result from "#compat/Result"
import { invalidOption } from "#internal/protocol/errors"
import { type Interaction, secureUrl } from "./signing/deferred.js"
import { makeGrants } from "./signing/grants.js"
import { makeIdentity } from "./signing/identity.js"
import type { Key } from "./signing/key.js"
import { makePersonServer } from "./signing/personServer.js"
import { makeResource, type Resource } from "./signing/resource.js"

export type { Interaction }

export interface Options {
  /** The Ed25519 or P-256 private key that the agent token names. */
  readonly key: Key
  /** From the agent provider. An Effect runs again when its token nears expiry, or a server finds it expired or revoked. */
  readonly agentToken: string | Redacted.Redacted | Effect.Effect<string | Redacted.Redacted, unknown>
  /** The agent token's `ps` claim unless given. */
  readonly personServer?: string | URL | undefined
  /** Shows the person a page to open, and returns without waiting for them: polling finds out when they are done. */
  readonly onInteraction?: ((interaction: Interaction) => Effect.Effect<unknown, unknown>) | undefined
  /** Why access is wanted, in Markdown, for the consent page. */
  readonly justification?: string | undefined
  /** How long the person server may take over one token. Ten minutes unless given. */
  readonly consentTimeout?: Duration.Input | undefined
}

export const make = (options: Options): Effect.Effect<RequestSigner, InvalidOption, Wire.Wire> =>
  Effect.gen(function* () {
    const { justification, onInteraction } = options
    const issuer = options.personServer?.toString()
    if (issuer !== undefined && secureUrl(issuer) === undefined) {
      return yield* invalidOption("personServer must be an https: URL, or an http: one on loopback")
    }
    const consentTimeout = yield* Effect.fromResult(
      Result.fromOption(
        Option.filter(
          Duration.fromInput(options.consentTimeout ?? "10 minutes"),
          (duration) => Duration.toMillis(duration) > 0
        ),
        () => invalidOption("consentTimeout must be a positive duration")
      )
    )
    const identity = yield* makeIdentity(options.key, options.agentToken)
    const personServer = makePersonServer({ wire: yield* Wire.Wire, identity, issuer, justification, consentTimeout })

    // Several clients may share one agent, and one server's tokens must never reach another. Nor may they pass to
    // another agent or person, if a new agent token names one.
    const resources = new Map<string, Resource>()
    const signedFor = new WeakMap<Wire.Request, Resource>()
    const resourceOf = (request: Wire.Request) =>
      Effect.map(identity.agentToken, ({ claims: { iss, ps, sub } }) => {
        const { origin } = request.url
        const owner = JSON.stringify([origin, request.socket, iss, sub, ps])
        const resource =
          resources.get(owner) ??
          makeResource({ identity, onInteraction, grants: makeGrants(origin, identity, personServer) })
        resources.set(owner, resource)
        signedFor.set(request, resource)
        return resource
      })

    return {
      sign: (request, previous) => Effect.flatMap(resourceOf(request), ({ sign }) => sign(request, previous)),
      judge: (response, attempt) =>
        signedFor.get(attempt.request)?.judge(response, attempt) ??
        Effect.flatMap(resourceOf(attempt.request), ({ judge }) => judge(response, attempt)),
      serves: () => true
    }
  })

/** A bad key, or a fixed agent token that does not go with it, fails here. The person server is reached over the `Wire`. */
export const layer = (options: Options): Layer.Layer<RequestSigner, InvalidOption, Wire.Wire> =>
  Layer.effect(RequestSigner, make(options))
