/** The public services that every transport provides, as views of its `Connection`. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { BridgePeer } from "../../BridgePeer.js"
import { ClientTransport, type SendOptions } from "../../ClientTransport.js"
import { Listener } from "../../Listener.js"
import type { CallError } from "../../McpError.js"
import { Session } from "../../Session.js"
import { errorWithoutSecrets, noSessionYet, resultOf } from "../protocol/errors.js"
import { objectOr } from "../protocol/messages.js"
import type { JsonObject, Progress, RequestId } from "../protocol/types.js"
import { CallbackFeed, type Use } from "../runtime/CallbackFeed.js"
import { allowanceOf } from "../runtime/settings.js"
import { tied } from "../session/Tie.js"
import { observed } from "../telemetry/spans.js"
import type { RequestSettings } from "./Attempt.js"
import type { Connection } from "./Connection.js"

export type Services = ClientTransport | BridgePeer | Listener | Session

const unwanted: RequestSettings = { progress: "unwanted" }

/** `Object.assign`, since V8 is several times slower to add a member to a spread. */
const withProgressToken = (params: JsonObject | undefined, progressToken: RequestId): JsonObject =>
  Object.assign({}, params, {
    _meta: params?._meta ? Object.assign({}, params._meta, { progressToken }) : { progressToken }
  })

/** Progress is always asked of a tool, wanted or not, since it is what keeps a long call's deadline alive. */
const send = (
  connection: Connection,
  method: string,
  params: JsonObject | undefined,
  settings: RequestSettings | undefined
) =>
  Effect.withFiberRuntime<JsonObject, CallError>((fiber) => {
    const { core } = connection
    const id = core.nextRequestId()
    const meta = objectOr(params?._meta)
    const asks = meta.progressToken === undefined && (settings?.progress !== undefined || method === "tools/call")
    const request = { jsonrpc: "2.0", id, method, params: asks ? withProgressToken(params, id) : params }
    const chosen =
      !asks || settings?.progress ? (settings ?? {}) : settings ? Object.assign({}, settings, unwanted) : unwanted
    return observed(core, fiber, request, (params) =>
      Effect.flatMap(
        connection.request(params === request.params ? request : { ...request, params }, chosen),
        (reply) => resultOf(reply.error ? errorWithoutSecrets(reply, core.http?.secrets(chosen.headers) ?? []) : reply)
      )
    )
  })

const isTimeout = (exit: Exit.Exit<unknown, CallError>): boolean =>
  Exit.isFailure(exit) && exit.cause._tag === "Fail" && exit.cause.error._tag === "Timeout"

const sendReporting = (
  connection: Connection,
  method: string,
  params: JsonObject | undefined,
  options: SendOptions,
  onProgress: Use<Progress>
): Effect.Effect<JsonObject, CallError> =>
  Effect.withFiberRuntime((caller) => {
    const { lifetime, settings } = connection.core
    const progress = new CallbackFeed(lifetime, onProgress, caller)
    const reported = Effect.flatMap(
      Effect.exit(send(connection, method, params, Object.assign({ progress }, options))),
      (exit) => {
        progress.end()
        if (progress.idle || isTimeout(exit)) return exit
        // A callback that hangs must not keep the call from ending, nor cost it its result.
        const rest = Effect.flatMap(allowanceOf(settings, options), (allowance) =>
          lifetime.run("onProgress", allowance, (deadline) => progress.flush(deadline))
        )
        return Effect.zipRight(Effect.ignore(rest), exit)
      }
    )
    return Effect.onExit(reported, () => (progress.abandon(), Effect.void))
  })

export const clientTransportOf = (connection: Connection): ClientTransport => {
  const { core } = connection
  const transport: ClientTransport = {
    send: (method, params, options) =>
      options?.onProgress
        ? sendReporting(connection, method, params, options, options.onProgress)
        : send(connection, method, params, options),
    notify: (method, params) =>
      Effect.withFiberRuntime((fiber) =>
        observed(core, fiber, { method, params }, (params) => connection.notify({ jsonrpc: "2.0", method, params }, {}))
      )
  }
  return tied(transport, { provided: false, core })
}

export const listen = ({ core, listener }: Connection, reopens: boolean): BridgePeer["listen"] =>
  Effect.suspend((): BridgePeer["listen"] =>
    core.known.token === undefined && !core.known.server ? noSessionYet() : listener.start(reopens)
  )

export const servicesOf = (connection: Connection): Context.Context<Services> => {
  const { core } = connection
  const bridgePeer: BridgePeer = {
    send: (request, options = {}) => Effect.suspend(() => (core.shareIds(), connection.request(request, options))),
    notify: (envelope) => connection.notify(envelope, {}),
    listen: listen(connection, true),
    takePending: core.listener.takePending,
    waitPending: core.listener.waitPending,
    close: connection.close()
  }
  return Context.make(ClientTransport, clientTransportOf(connection)).pipe(
    Context.add(BridgePeer, bridgePeer),
    Context.add(Listener, core.listener),
    Context.add(Session, core.session)
  )
}
