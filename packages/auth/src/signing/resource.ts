/** The agent's dealings with one resource: what it signs with, and its verdict on each response. */
import { Authorization } from "effect-mcp-client/McpError"
import { type Attempt, type RequestSigner, Verdict } from "effect-mcp-client/RequestSigner"
import type * as Wire from "effect-mcp-client/Wire"
import * as Effect from "#compat/Effect"
import { limits } from "#internal/protocol/limits"
import { failure } from "../internal/failure.js"
import { AccessTokens, userOf } from "./accessTokens.js"
import { keepWaiting, newWait, nextPoll, type OnInteraction, pendingUrl, type Person, type Wait } from "./deferred.js"
import type { Grants, TokenRequirement } from "./grants.js"
import * as Headers from "./headers.js"
import type { Identity } from "./identity.js"
import { uncovered } from "./signature.js"
import type { Token } from "./tokens.js"

export interface Options {
  readonly identity: Identity
  readonly grants: Grants
  readonly onInteraction: OnInteraction | undefined
}

export type Resource = Required<Omit<RequestSigner, "serves">>

/** What is remembered of one request, through its sends and its polls. */
interface Trip {
  token: Token
  user: string
  readonly tried: Set<string>
  /** The 401s that have been mended since the request, or its latest poll, was first sent. */
  resends: number
  /** The requirements for a token that came as a 202 and have been met. */
  mends: number
  wait: Wait
}

const who = "The server"

/** As many as a request gets between its sends. */
const maxMends = limits.signedSends - 1
const maxComponents = 32

const asksForToken = (requirement: Headers.Requirement | undefined): requirement is TokenRequirement =>
  requirement?.kind.endsWith("-token") === true

/** An auth token is replaced by way of a fresh person token. */
const replacing = ({ kind }: Token): TokenRequirement => ({ kind: kind === "agent" ? "agent-token" : "person-token" })

export const makeResource = ({ grants, identity, onInteraction }: Options): Resource => {
  const accessTokens = new AccessTokens()
  let alsoCover: ReadonlyArray<string> = []
  const trips = new WeakMap<Wire.Request, Trip>()

  const tripOf = (request: Wire.Request, previous?: Wire.Request): Effect.Effect<Trip, Authorization> =>
    Effect.gen(function* () {
      const before = previous && trips.get(previous)
      const now = { token: yield* grants.tokenAfter(before?.token), user: userOf(request.headers) }
      const trip = { tried: new Set<string>(), resends: 0, mends: 0, wait: newWait, ...before, ...now }
      trips.set(request, trip)
      return trip
    })

  /** Says whether there is a token to go on with. */
  const meet = (requirement: TokenRequirement, trip: Trip, person: Person, deferred: boolean) =>
    Effect.gen(function* () {
      const { token: presented, tried } = trip
      tried.add(presented.jwt)
      const mends = deferred ? trip.mends : trip.resends
      const next = yield* grants.satisfy(requirement, { presented, tried, mends, deferred, person })
      trip.token = next ?? presented
      return next !== undefined
    })

  /** After a 401. Says whether another try would differ. */
  const mend = ({ headers }: Wire.Head, request: Wire.Request, trip: Trip, person: Person) =>
    Effect.gen(function* () {
      const requirement = Headers.requirementOf(headers)
      const rejection = Headers.signatureErrorOf(headers)
      const outdated = Headers.blamesToken(rejection)
      // Kept, a token that the resource cannot verify would fail every later request too.
      const unreadable = rejection?.code === "invalid_jwt" && trip.token.kind !== "agent"
      if (outdated || unreadable) yield* grants.discard(trip.token)
      const missing = uncovered(request, rejection?.required ?? [])
      alsoCover = [...new Set([...missing, ...alsoCover])].slice(0, maxComponents)
      const wanted = asksForToken(requirement) ? requirement : outdated && replacing(trip.token)
      // A fresh token would have the same skew.
      const met = wanted && rejection?.code !== "clock_skew" && (yield* meet(wanted, trip, person, false))
      if (met || missing.length > 0) return true
      if (rejection) return yield* failure(`${who} ${Headers.describeRejection(rejection)}`, rejection.code)
      if (requirement?.kind === "unmeetable") return yield* failure(`${who} ${requirement.reason}`)
      // What is left to blame is the access token. Without it, the resource starts over.
      return accessTokens.drop(trip.user, request.headers["authorization"])
    })

  const judge = (response: Wire.Head, { askPerson, background, polling, request }: Attempt) =>
    Effect.gen(function* () {
      const person: Person = { askPerson, background, onInteraction }
      const trip = trips.get(request) ?? (yield* tripOf(request))
      accessTokens.keep(trip.user, response.headers)

      if (response.status === 401) {
        if (!(yield* mend(response, request, trip, person))) return Verdict.Accept()
        trip.resends++
        return Verdict.SendAgain()
      }

      const location = nextPoll(response, request.url, polling)
      if (location === undefined) return Verdict.Accept()
      const url = yield* pendingUrl(who, location, request.url)
      const requirement = Headers.requirementOf(response.headers)
      trip.resends = 0
      if (asksForToken(requirement)) {
        if (trip.mends >= maxMends) return yield* failure(`${who} still requires a token after ${maxMends} were tried`)
        if (yield* meet(requirement, trip, person, true)) trip.mends++
      }
      const { awaitsPerson, extra } = (trip.wait = yield* keepWaiting(who, trip.wait, response, person))
      if (extra > 0) yield* awaitsPerson ? askPerson(Effect.sleep(extra)) : Effect.sleep(extra)
      return Verdict.Poll({ location: url.href, awaitsPerson })
    })

  return {
    sign: (request, previous) =>
      Effect.gen(function* () {
        const { token, user } = yield* tripOf(request, previous)
        const access = accessTokens.of(user)
        const added = {
          ...(access && { authorization: access }),
          ...(onInteraction && { "aauth-capabilities": "interaction" })
        }
        const whole = { ...request, headers: { ...request.headers, ...added } }
        return { ...added, ...(yield* identity.sign(whole, token.jwt, alsoCover)) }
      }),

    judge: (response, attempt) => {
      const delivery = response.status === 401 && !attempt.polling ? "not-run" : "unknown"
      return Effect.mapError(
        judge(response, attempt),
        ({ code, message }) => new Authorization({ code, message, delivery })
      )
    }
  }
}
