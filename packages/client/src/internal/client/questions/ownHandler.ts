/** A call's own `onElicit`. */
import * as ServerRequestHandler from "../../../ServerRequestHandler.js"
import { Meta, objectOr } from "../../protocol/messages.js"
import type { JsonObject } from "../../protocol/types.js"
import { strictly } from "../answering.js"
import type { Era } from "../Era.js"

type Handler = ServerRequestHandler.ServerRequestHandler

/** The client's handler, but for forms and URLs. Their answers are checked and filled in as the client's own are. */
export const withOwnElicit = (clients: Handler, onElicit: ServerRequestHandler.Handlers["onElicit"]): Handler => {
  const made = ServerRequestHandler.make({ onElicit })
  const own = strictly(made, made.capabilities)
  return {
    capabilities: clients.capabilities,
    handle: (request) => (request.method === "elicitation/create" ? own : clients).handle(request)
  }
}

/** A stateless request declares its own capabilities. A session has declared them once and for all. */
export const declaringElicitation = (era: Era, meta: JsonObject | undefined): JsonObject | undefined => {
  if (era.name === "session") return meta
  const declared = objectOr(objectOr(era.stamp(undefined, meta)?._meta)[Meta.clientCapabilities])
  return { ...meta, [Meta.clientCapabilities]: { elicitation: { form: {}, url: {} }, ...declared } }
}
