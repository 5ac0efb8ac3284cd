/** The tokens that the agent holds for one resource, and how it comes by those that the resource requires. */
import type { Authorization } from "effect-mcp-client/McpError"
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import type { Person } from "./deferred.js"
import type { Requirement } from "./headers.js"
import type { Identity } from "./identity.js"
import type { PersonServer } from "./personServer.js"
import { claimsOf, isFor, type Token } from "./tokens.js"

export type TokenRequirement =
  { readonly kind: "agent-token" | "person-token" } | Extract<Requirement, { kind: "auth-token" }>

export interface Grants {
  /** The most telling token that is still good: the auth token, the person token, or the agent token. */
  readonly current: Effect.Effect<string, Authorization>
  /** After the resource has found `jwt` expired or revoked. Says whether there is now another token to try. */
  discard(jwt: string): Effect.Effect<boolean, Authorization>
  /** After the resource has answered `jwt` with a requirement. Says whether there is now another token to try. */
  satisfy(requirement: TokenRequirement, jwt: string, person: Person): Effect.Effect<boolean, Authorization>
}

/** Refusals that a new challenge from the resource mends. */
const spentResourceToken = new Set<unknown>(["expired_resource_token", "revoked_resource_token"])
const spentPresentedToken = new Set<unknown>(["expired_presented_token", "revoked_presented_token"])

interface Held {
  readonly person?: Token | undefined
  readonly auth?: Token | undefined
  /** The resource token that `auth` was given for. */
  readonly redeemed?: string | undefined
}

const best = ({ auth, person }: Held, now: number): string | undefined =>
  [auth, person].find((token) => token && now < token.staleAt)?.jwt

export const makeGrants = (resource: string, identity: Identity, personServer: PersonServer): Grants => {
  let held: Held = {}
  let flight: Deferred.Deferred<void, Authorization> | undefined

  /** Person tokens and auth tokens are made out to the resource. */
  const isAgentToken = (jwt: string) => !isFor(claimsOf(jwt), resource)

  const obtain = (
    requirement: TokenRequirement,
    jwt: string,
    person: Person
  ): Effect.Effect<unknown, Authorization> => {
    // A resource token is redeemed together with a token that names the person, so that one comes first.
    if (requirement.kind !== "auth-token" || isAgentToken(jwt)) {
      return Effect.map(personServer.personToken(resource, person), (token) => (held = { person: token }))
    }
    const { resourceToken } = requirement
    const presented = held.person ? [jwt, held.person.jwt] : [jwt]
    return personServer.authToken({ resource, resourceToken, presented }, person).pipe(
      Effect.map((auth) => (held = { person: held.person, auth, redeemed: resourceToken })),
      Effect.catchAll((error) => {
        if (spentPresentedToken.has(error.code)) return obtain({ kind: "person-token" }, jwt, person)
        return spentResourceToken.has(error.code) ? Effect.void : error
      })
    )
  }

  /** Those who wait share a refusal, so that the person is asked once. If the leader gives up, the next one leads. */
  const lead = (work: Effect.Effect<unknown, Authorization>, person: Person) => {
    const done = (flight = Deferred.unsafeMake<void, Authorization>(FiberId.none))
    return Effect.onExit(work, (exit) => {
      flight = undefined
      return Deferred.done(done, Exit.isInterrupted(exit) || person.background ? Exit.void : Exit.asVoid(exit))
    })
  }

  const satisfy: Grants["satisfy"] = (requirement, jwt, person) =>
    Effect.uninterruptibleMask((restore) =>
      Effect.flatMap(Clock.currentTimeMillis, (now) => {
        if (requirement.kind === "agent-token") {
          held = {}
          return Effect.succeed(!isAgentToken(jwt))
        }
        if (flight) {
          return restore(Effect.andThen(Deferred.await(flight), satisfy(requirement, jwt, person)))
        }
        const newest = best(held, now)
        if (newest !== undefined && newest !== jwt) return Effect.succeed(true)
        if (requirement.kind === "auth-token" && requirement.resourceToken === held.redeemed)
          return Effect.succeed(false)
        return Effect.as(lead(restore(obtain(requirement, jwt, person)), person), true)
      })
    )

  return {
    current: Effect.flatMap(Clock.currentTimeMillis, (now) => {
      const jwt = best(held, now)
      return jwt === undefined ? Effect.map(identity.agentToken, (token) => token.jwt) : Effect.succeed(jwt)
    }),
    satisfy,
    discard: (jwt) =>
      Effect.suspend(() => {
        if (isAgentToken(jwt)) return identity.renew(jwt)
        if (held.auth?.jwt === jwt || held.person?.jwt === jwt) held = {}
        return Effect.succeed(true)
      })
  }
}
