/** The public services that every transport provides, as views of its `Connection`. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import { BridgePeer } from "../../BridgePeer.js"
import { ClientTransport, type SendOptions } from "../../ClientTransport.js"
import { Listener } from "../../Listener.js"
import { type CallError, NoSessionYet } from "../../McpError.js"
import { objectOr } from "../protocol/messages.js"
import type { JsonObject, Progress, RequestId } from "../protocol/types.js"
import { Session } from "../../Session.js"
import { Backlog } from "../runtime/Backlog.js"
import type { CallSettings } from "./Attempt.js"
import type { Deadline } from "../runtime/Deadline.js"
import { errorWithoutSecrets, resultOf } from "../protocol/errors.js"
import type { Connection } from "./Connection.js"
import { Reception } from "../session/Reception.js"
import { allowanceOf } from "../runtime/settings.js"
import { subscribe } from "./StatelessListener.js"
import { observed } from "../telemetry/spans.js"

export type Services = ClientTransport | BridgePeer | Listener | Session

export const noSessionYet = (): NoSessionYet =>
  new NoSessionYet({ message: "The server has issued no session yet. Send initialize first.", delivery: "not-run" })

const unwanted: CallSettings = { progress: "unwanted" }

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
  settings: CallSettings | undefined
) =>
  Effect.withFiberRuntime<JsonObject, CallError>((fiber) => {
    const id = connection.session.nextRequestId()
    const meta = objectOr(params?._meta)
    const asks = meta.progressToken === undefined && (settings?.progress !== undefined || method === "tools/call")
    const request = {
      jsonrpc: "2.0",
      id,
      method,
      params: asks ? withProgressToken(params, id) : params
    }
    const chosen = !asks || settings?.progress ? (settings ?? {}) : settings ? { ...settings, ...unwanted } : unwanted
    return observed(connection.session, fiber, request, (params) =>
      Effect.flatMap(
        connection.request(params === request.params ? request : { ...request, params }, chosen),
        (reply) =>
          resultOf(
            reply.error ? errorWithoutSecrets(reply, connection.session.http?.secrets(chosen.headers) ?? []) : reply
          )
      )
    )
  })

const sendReporting = (
  connection: Connection,
  method: string,
  params: JsonObject | undefined,
  options: SendOptions,
  onProgress: (progress: Progress) => Effect.Effect<unknown, unknown>
): Effect.Effect<JsonObject, CallError> =>
  Effect.suspend(() => {
    const { lifetime, settings } = connection.session
    const allowance = allowanceOf(settings, options)
    if ("_tag" in allowance) return Effect.fail(allowance)
    const progress = new Backlog<Progress>()
    let catchingUp: Deadline | undefined
    const report = (one: Progress) => (catchingUp?.touch(), onProgress(one))
    const call = (reporter: Fiber.RuntimeFiber<void>) =>
      Effect.flatMap(Effect.exit(send(connection, method, params, { ...options, progress })), (exit) => {
        progress.end()
        // A callback that hangs must not keep the call from ending, nor cost it its result.
        const rest = lifetime.run("onProgress", allowance, (deadline) => (catchingUp = deadline).guard(reporter.await))
        const timedOut = Exit.isFailure(exit) && exit.cause._tag === "Fail" && exit.cause.error._tag === "Timeout"
        return timedOut ? exit : Effect.zipRight(Effect.ignore(rest), exit)
      })
    return Effect.acquireUseRelease(Effect.fork(Effect.interruptible(progress.drain(report))), call, (reporter) => {
      progress.end()
      return Fiber.interrupt(reporter)
    })
  })

export const clientTransportOf = (connection: Connection): ClientTransport => ({
  send: (method, params, options) =>
    options?.onProgress
      ? sendReporting(connection, method, params, options, options.onProgress)
      : send(connection, method, params, options),
  notify: (method, params) =>
    Effect.withFiberRuntime((fiber) =>
      observed(connection.session, fiber, { method, params }, (params) =>
        connection.notify({ jsonrpc: "2.0", method, params }, {})
      )
    )
})

export const listenerOf = (connection: Connection): Listener =>
  new Reception(connection.session.hub, {
    start: () => connection.listener.start(),
    follow: (params) => subscribe(connection, params)
  })

export const listen = (connection: Connection, reopens: boolean): BridgePeer["listen"] =>
  Effect.suspend((): BridgePeer["listen"] =>
    connection.session.token === undefined && !connection.session.server
      ? noSessionYet()
      : connection.listener.start(reopens)
  )

export const servicesOf = (connection: Connection): Context.Context<Services> => {
  const listener = listenerOf(connection)
  const bridgePeer: BridgePeer = {
    send: (request, options = {}) =>
      Effect.suspend(() => (connection.session.shareIds(), connection.request(request, options))),
    notify: (envelope) => connection.notify(envelope, {}),
    listen: listen(connection, true),
    takePending: listener.takePending,
    waitPending: listener.waitPending,
    close: connection.close()
  }
  return Context.make(ClientTransport, clientTransportOf(connection)).pipe(
    Context.add(BridgePeer, bridgePeer),
    Context.add(Listener, listener),
    Context.add(Session, connection.session)
  )
}
