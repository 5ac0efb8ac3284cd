/** Finds a server's era, and shakes hands if it has that kind. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { ClientTransport, SendOptions } from "../../ClientTransport.js"
import { type CallError, InvalidResult, Unsupported } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { Meta } from "../protocol/messages.js"
import { retryAfter } from "../protocol/responses.js"
import {
  afterProbe,
  describeServer,
  eraOf,
  offeredIn,
  olderRevisionIn,
  revisions,
  sessionRevisions,
  statelessRevision,
  takesNoNotifications
} from "../protocol/revisions.js"
import { excerpt } from "../protocol/text.js"
import type { Implementation, JsonObject, ServerDescription } from "../protocol/types.js"

export interface Identity {
  readonly clientInfo: Implementation
  readonly capabilities: JsonObject
}

type Described = Effect.Effect<ServerDescription, CallError>

/** What every stateless request carries in `_meta`. */
export const stampOf = ({ capabilities, clientInfo }: Identity): JsonObject => ({
  [Meta.protocolVersion]: statelessRevision,
  [Meta.clientInfo]: clientInfo,
  [Meta.clientCapabilities]: capabilities
})

export const handshakeOf = ({ capabilities, clientInfo }: Identity, protocolVersion: string): JsonObject => ({
  protocolVersion,
  capabilities,
  clientInfo
})

const mismatch = (offered: ReadonlyArray<unknown>, wanted: ReadonlyArray<string>) =>
  new Unsupported({
    message: `The server speaks MCP ${excerpt(offered.join(", "))}, and this client ${wanted.join(", ")}.`,
    delivery: "answered"
  })

const initialize = (transport: ClientTransport, identity: Identity, revision: string, pinned: boolean): Described =>
  Effect.gen(function* () {
    const result = yield* transport.send("initialize", handshakeOf(identity, revision))
    const agreed = result.protocolVersion
    if (typeof agreed !== "string") {
      const message = "The reply to initialize names no protocol version. Check that this is an MCP server."
      return yield* new InvalidResult({ message, delivery: "answered" })
    }
    // Early SDKs answer with drafts such as 2024-10-07, which differ in nothing that matters here.
    const acceptable = pinned ? agreed === revision : /^\d{4}-\d\d-\d\d$/.test(agreed) && eraOf(agreed) === "session"
    if (!acceptable) return yield* mismatch([agreed], pinned ? [revision] : revisions)
    return describeServer(agreed, result)
  })

/** The server if it is stateless, or else the revisions that it says it speaks. */
type Discovery = Either.Either<ServerDescription, ReadonlyArray<unknown>>

const discover = (
  transport: ClientTransport,
  identity: Identity,
  options?: SendOptions
): Effect.Effect<Discovery, CallError> =>
  transport.send("server/discover", { _meta: stampOf(identity) }, options).pipe(
    Effect.map((result): Discovery => {
      const offered = Array.isArray(result.supportedVersions) ? result.supportedVersions : []
      return offered.includes(statelessRevision)
        ? Either.right(describeServer(statelessRevision, result))
        : Either.left(offered)
    }),
    Effect.catchAll((error): Effect.Effect<Discovery, CallError> => {
      const offered = offeredIn(error)
      return offered ? Effect.succeed(Either.left(offered)) : Effect.fail(error)
    })
  )

const stateless = (transport: ClientTransport, identity: Identity): Described =>
  Effect.flatMap(discover(transport, identity), (found) =>
    Either.mapLeft(found, (offered) => mismatch(offered, [statelessRevision]))
  )

/** The stateless description; or the session-era revision to ask for, with what went wrong if the probe was unclear. */
type Probed = ServerDescription | { readonly revision: string; readonly unclear?: CallError }

/** The probe's short deadline is for a server that stays silent, not for one that asks to be given time. */
const discoverBriefly = (transport: ClientTransport, identity: Identity, patience: number) => {
  const ask = discover(transport, identity, { timeout: Math.min(patience, limits.probeTimeout), safe: false })
  return Effect.catchTag(ask, "Refused", (error) =>
    Effect.flatMap(Clock.currentTimeMillis, (now) => {
      const wait = error.delivery === "not-run" ? retryAfter(error.headers, now) : undefined
      return wait && wait < Math.min(patience, limits.timeout) ? Effect.delay(ask, wait) : Effect.fail(error)
    })
  )
}

export const probe = (
  transport: ClientTransport,
  identity: Identity,
  patience = Infinity
): Effect.Effect<Probed, CallError> =>
  Effect.matchEffect(discoverBriefly(transport, identity, patience), {
    onFailure: (error) => {
      const verdict = afterProbe(error)
      if (verdict === "give-up") return Effect.fail(error)
      return Effect.succeed({ revision: sessionRevisions[0], ...(verdict === "unclear" && { unclear: error }) })
    },
    onSuccess: (found): Effect.Effect<Probed, CallError> => {
      if (Either.isRight(found)) return Effect.succeed(found.right)
      const offered = found.left
      if (offered.includes(statelessRevision)) return stateless(transport, identity)
      const revision =
        offered.length === 0 ? sessionRevisions[0] : sessionRevisions.find((one) => offered.includes(one))
      return revision ? Effect.succeed({ revision }) : Effect.fail(mismatch(offered, revisions))
    }
  })

/** A server of the other era declines in words that do not point at the pin, such as "not initialized". */
const blamePin = (error: CallError, pinned: string): CallError => {
  const offered = offeredIn(error)
  if (offered) return mismatch(offered, [pinned])
  const declined = error._tag === "RpcError" || (error._tag === "Refused" && [400, 422].includes(error.status))
  if (!declined || eraOf(pinned) !== "stateless" || afterProbe(error) !== "session") return error
  const message = `The server declined MCP ${pinned}. Leave out protocolVersion to find its revision. ${error.message}`
  return new Unsupported({ message, delivery: error.delivery })
}

const agree = (
  transport: ClientTransport,
  identity: Identity,
  pinned: string | undefined,
  patience?: number
): Described => {
  if (pinned) {
    const described =
      eraOf(pinned) === "stateless" ? stateless(transport, identity) : initialize(transport, identity, pinned, true)
    return Effect.mapError(described, (error) => blamePin(error, pinned))
  }
  return Effect.flatMap(probe(transport, identity, patience), (found) =>
    "era" in found
      ? Effect.succeed(found)
      : Effect.catchAll(initialize(transport, identity, found.revision, false), (error) => {
          const declined = error._tag === "RpcError" || (error._tag === "Refused" && error.delivery === "not-run")
          // A stateless server that was slow to wake declines the handshake, and gets a second chance.
          if (offeredIn(error)?.includes(statelessRevision)) return stateless(transport, identity)
          const older = olderRevisionIn(error, found.revision)
          if (older) return initialize(transport, identity, older, false)
          if (!found.unclear || !declined) return Effect.fail(error)
          const { unclear } = found
          return Effect.mapError(stateless(transport, identity), () => (unclear._tag === "Timeout" ? error : unclear))
        })
  )
}

/**
 * A server that has answered `initialize` has shown its era, so a fault after that is reported as it is. `patience` is
 * the connection's timeout, which the probe's own does not outlast.
 */
export const negotiate = (
  transport: ClientTransport,
  identity: Identity,
  pinned: string | undefined,
  patience?: number
): Described =>
  Effect.tap(agree(transport, identity, pinned, patience), ({ era }) =>
    era === "session"
      ? Effect.catchIf(transport.notify("notifications/initialized"), takesNoNotifications, () => Effect.void)
      : Effect.void
  )
