/** A call's own `onElicit`. A question runs as the call that brought it, so the handler travels with the call's fiber. */
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as ServerRequestHandler from "../../../ServerRequestHandler.js"
import { strictly } from "../answering.js"
import type { CallOptions, Requester } from "../Requester.js"
import { Meta, objectOr } from "../../protocol/messages.js"
import type { JsonObject } from "../../protocol/types.js"
import type { Core } from "../../connection/Core.js"

type Handler = ServerRequestHandler.ServerRequestHandler

const own = FiberRef.unsafeMake<{ readonly core: Core; readonly handler: Handler } | undefined>(undefined, {
  join: (parent) => parent
})

/** Checks an answer and fills in a form's defaults, as the client's own handler does. */
export const elicitingWith = (onElicit: ServerRequestHandler.Handlers["onElicit"]): Handler => {
  const handler = ServerRequestHandler.make({ onElicit })
  return strictly(handler, handler.capabilities)
}

/** The client's handler, unless the call has its own. A call that a handler makes does not inherit it. */
export const orCallsOwn = (core: Core, clients: Handler): Handler => ({
  capabilities: clients.capabilities,
  handle: (request) =>
    Effect.flatMap(FiberRef.get(own), (calls) => {
      const handler = calls?.core === core && request.method === "elicitation/create" ? calls.handler : clients
      return Effect.locally(handler.handle(request), own, undefined)
    })
})

/** A stateless request declares its own capabilities. A session has declared them once and for all. */
export const declaringElicitation = ({ era }: Requester, meta: JsonObject | undefined): JsonObject | undefined => {
  if (era.name === "session") return meta
  const declared = objectOr(objectOr(era.stamp(undefined, meta)?._meta)[Meta.clientCapabilities])
  return { ...meta, [Meta.clientCapabilities]: { elicitation: { form: {}, url: {} }, ...declared } }
}

/** Runs `call` with the `onElicit` among its options in place, and gives it the other options. */
export const withOwnHandler = <Options extends Pick<CallOptions, "meta" | "onElicit">, A, E>(
  requester: Requester,
  options: Options | undefined,
  call: (options: Options | undefined) => Effect.Effect<A, E>
): Effect.Effect<A, E> =>
  options?.onElicit
    ? Effect.locally(
        Effect.suspend(() =>
          call({ ...options, onElicit: undefined, meta: declaringElicitation(requester, options.meta) })
        ),
        own,
        { core: requester.core, handler: elicitingWith(options.onElicit) }
      )
    : call(options)
