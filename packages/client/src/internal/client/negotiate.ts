/** Finds a server's era, and shakes hands if it has that kind. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import { type CallError, type Refused, Timeout, Unsupported } from "../../McpError.js"
import { Call } from "../call/Call.js"
import type { BaseOptions } from "../call/options.js"
import type { Connection, Sender } from "../connection/Connection.js"
import { purposes } from "../connection/purposes.js"
import { deliveryOf } from "../protocol/Delivery.js"
import { invalidResult } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { takesNoNotifications } from "../protocol/quirks.js"
import { retryAfter } from "../protocol/responses.js"
import {
  afterProbe,
  describeServer,
  doubtsEra,
  eraOf,
  offeredIn,
  olderRevisionIn,
  revisions,
  sessionRevisions,
  statelessRevision
} from "../protocol/revisions.js"
import { excerpt } from "../protocol/values/text.js"
import type { Era, JsonObject, ServerDescription } from "../protocol/types.js"
import { type Identity, stampOf } from "./Era.js"

/** Who greets a server, and over what. */
export interface Greeter {
  readonly connection: Connection
  readonly sender: Sender
  readonly identity: Identity
}

interface Asking extends BaseOptions {
  /** A 401 or 403 fails it, and is not taken to the `BearerAuth`. */
  readonly noSignIn?: boolean
}

export const ask = (
  { connection, sender }: Greeter,
  method: string,
  params: JsonObject | undefined,
  options?: Asking
): Effect.Effect<JsonObject, CallError> =>
  Call.run(connection.core, method, options, (call) =>
    sender.send(call, method, params, { purpose: options?.noSignIn ? purposes.probe : purposes.call })
  )

interface Wishes {
  /** Speak this revision and no other. */
  readonly protocolVersion?: string | undefined
  /** Try this era first. */
  readonly era?: Era | undefined
}

type Described = Effect.Effect<ServerDescription, CallError>

export const handshakeOf = ({ capabilities, clientInfo }: Identity, protocolVersion: string): JsonObject => ({
  protocolVersion,
  capabilities,
  clientInfo
})

const mismatch = (offered: ReadonlyArray<unknown>, wanted: ReadonlyArray<string>) => {
  const theirs = excerpt(offered.filter((one) => typeof one === "string").join(", "))
  const message = `The server speaks MCP ${theirs}, and this client ${wanted.join(", ")}.`
  return new Unsupported({ message, delivery: "answered" })
}

/** No tool stands behind a greeting, so its status counts even under its own id. */
const isTurnedDown = ({ headers, status }: Refused): boolean =>
  deliveryOf({ headers, status, body: "", whole: true }, undefined) === "not-run"

const isDeclined = (error: CallError): boolean =>
  error._tag === "RpcError" || (error._tag === "Refused" && isTurnedDown(error))

const initialize = (greeter: Greeter, revision: string, options?: Asking): Described =>
  Effect.gen(function* () {
    const result = yield* ask(greeter, "initialize", handshakeOf(greeter.identity, revision), options)
    const agreed = result.protocolVersion
    if (typeof agreed !== "string") {
      return yield* invalidResult(
        "The reply to initialize names no protocol version. Check that this is an MCP server.",
        result
      )
    }
    // Early SDKs answer with drafts such as 2024-10-07, which differ in nothing that matters here.
    const acceptable = /^\d{4}-\d\d-\d\d$/.test(agreed) && eraOf(agreed) === "session"
    return acceptable ? describeServer(agreed, result) : yield* mismatch([agreed], revisions)
  })

/** The server if it is stateless, or else the revisions that it says it speaks. */
type Discovery = Result.Result<ServerDescription, ReadonlyArray<unknown>>

const discover = (greeter: Greeter, options?: Asking): Effect.Effect<Discovery, CallError> =>
  ask(greeter, "server/discover", { _meta: stampOf(greeter.identity) }, options).pipe(
    Effect.map((result): Discovery => {
      const offered = Array.isArray(result.supportedVersions) ? result.supportedVersions : []
      return offered.includes(statelessRevision)
        ? Result.succeed(describeServer(statelessRevision, result))
        : Result.fail(offered)
    }),
    Effect.catch((error): Effect.Effect<Discovery, CallError> => {
      const offered = offeredIn(error)
      return offered ? Effect.succeed(Result.fail(offered)) : Effect.fail(error)
    })
  )

const stateless = (greeter: Greeter): Described =>
  Effect.flatMap(discover(greeter), (found) =>
    Effect.fromResult(Result.mapError(found, (offered) => mismatch(offered, [statelessRevision])))
  )

/** The session-era revision to ask for, and how the probe failed if that left the era open. */
interface NotStateless {
  readonly revision: string
  readonly unclear?: CallError
  readonly challenge?: CallError
}

/** The probe's short deadline is for a server that stays silent, not for one that asks to be given time. */
const discoverBriefly = (greeter: Greeter, noSignIn: boolean) => {
  const patience = greeter.connection.core.settings.allowance.idle
  const asked = discover(greeter, { timeout: Math.min(patience, limits.probeTimeout), safe: false, noSignIn })
  return Effect.catchTag(asked, "Refused", (error) =>
    Effect.flatMap(Clock.currentTimeMillis, (now) => {
      const wait = isTurnedDown(error) ? retryAfter(error.headers, now) : undefined
      return wait && wait < Math.min(patience, limits.timeout) ? Effect.delay(asked, wait) : Effect.fail(error)
    })
  )
}

export const probe = (greeter: Greeter, noSignIn = false): Effect.Effect<ServerDescription | NotStateless, CallError> =>
  Effect.matchEffect(discoverBriefly(greeter, noSignIn), {
    onFailure: (error) => {
      const verdict = afterProbe(error)
      if (verdict === "give-up") return Effect.fail(error)
      const doubt = verdict === "unclear" ? { unclear: error } : verdict === "challenged" ? { challenge: error } : {}
      return Effect.succeed({ revision: sessionRevisions[0], ...doubt })
    },
    onSuccess: (found): Effect.Effect<ServerDescription | NotStateless, CallError> => {
      if (Result.isSuccess(found)) return Effect.succeed(found.success)
      const offered = found.failure
      if (offered.includes(statelessRevision)) return stateless(greeter)
      const revision =
        offered.length === 0 ? sessionRevisions[0] : sessionRevisions.find((one) => offered.includes(one))
      return revision ? Effect.succeed({ revision }) : Effect.fail(mismatch(offered, revisions))
    }
  })

/**
 * An old child may exit on the probe, or stop reading. It is started again, and greeted with `initialize` alone. One that
 * has stopped reading looks just like one that is still starting, as on a first `npx`, so it has the whole timeout first.
 */
const initializeProbed = (greeter: Greeter, { revision, unclear }: NotStateless): Described => {
  const { core, driver } = greeter.connection
  const greeted = initialize(greeter, revision)
  // If the probe's own connection ended, this child is already a new one.
  if (core.http || (unclear && unclear._tag !== "Timeout")) return greeted
  return Effect.catchIf(
    greeted,
    (error) => error._tag === "Timeout" || (error._tag === "Io" && error.reason === "process"),
    () => Effect.andThen(driver.hangUp, greeted)
  )
}

const shakeHands = (greeter: Greeter, found: NotStateless, first: Described): Described =>
  Effect.catch(first, (error) => {
    // A stateless server that was slow to wake declines the handshake, and gets a second chance.
    if (offeredIn(error)?.includes(statelessRevision)) return stateless(greeter)
    const older = olderRevisionIn(error, found.revision)
    if (older) return initialize(greeter, older)
    const { unclear } = found
    if (!unclear || !isDeclined(error)) return Effect.fail(error)
    return Effect.mapError(stateless(greeter), () => (unclear._tag === "Timeout" ? error : unclear))
  })

/**
 * A 401 for the probe alone is no verdict: some gateways give it to any method that they do not know. So nobody is
 * asked to sign in, and no token is refreshed, until `initialize` has been turned down as well.
 */
const detect = (greeter: Greeter, noSignIn = true): Described =>
  Effect.flatMap(probe(greeter, noSignIn), (found) => {
    if ("era" in found) return Effect.succeed(found)
    const { challenge, revision } = found
    if (!challenge) return shakeHands(greeter, found, initializeProbed(greeter, found))
    const unsigned = initialize(greeter, revision, { noSignIn: true })
    const retried = Effect.catch(unsigned, (error) => {
      const older = olderRevisionIn(error, revision)
      return older ? initialize(greeter, older) : Effect.fail(error)
    })
    return Effect.catchIf(retried, isDeclined, () =>
      noSignIn && greeter.connection.core.http?.credentials.recovers ? detect(greeter, false) : Effect.fail(challenge)
    )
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

const agree = (greeter: Greeter, { era, protocolVersion: pinned }: Wishes): Described => {
  if (pinned) {
    const described = eraOf(pinned) === "stateless" ? stateless(greeter) : initialize(greeter, pinned)
    return Effect.filterOrFail(
      Effect.mapError(described, (error) => blamePin(error, pinned)),
      (server) => server.protocolVersion === pinned,
      (server) => mismatch([server.protocolVersion], [pinned])
    )
  }
  if (era !== "session") return detect(greeter)
  const isWrongGuess = (error: CallError) =>
    error._tag === "RpcError" || (error._tag === "Refused" && doubtsEra(error, "session"))
  return Effect.catchIf(initialize(greeter, sessionRevisions[0]), isWrongGuess, () => detect(greeter))
}

/** A program that waits for the headers of the Language Server Protocol says nothing at all. */
const blameFraming = ({ connection }: Greeter, error: CallError): CallError => {
  if (error._tag !== "Timeout" || !connection.core.local) return error
  const message = `${error.message} A local server must read and write a message on each line, with no Content-Length header.`
  return new Timeout({ message, delivery: error.delivery })
}

/** A server that has answered `initialize` has shown its era, so a fault after that is reported as it is. */
export const negotiate = (greeter: Greeter, wishes: Wishes): Described =>
  Effect.mapError(agree(greeter, wishes), (error) => blameFraming(greeter, error)).pipe(
    Effect.tap(({ era }) => {
      if (era !== "session") return Effect.void
      const method = "notifications/initialized"
      // Some gateways hold back the answer to a notification for ever.
      const briefly = { timeout: limits.asideTimeout, maxTimeout: Infinity }
      return Effect.catchIf(
        Call.run(greeter.connection.core, method, briefly, (call) => greeter.sender.notify(call, method)),
        (error) => error._tag === "Timeout" || takesNoNotifications(error),
        () => Effect.void
      )
    })
  )
