/** Error -32042 names URLs that the person must visit before the request can succeed. */
import * as Effect from "effect/Effect"
import type { CallError, RpcError } from "../../../McpError.js"
import type { CallOptions, Requester } from "../Requester.js"
import { maySendAgain } from "../../protocol/Delivery.js"
import { limits } from "../../protocol/limits.js"
import { Code, objectOr } from "../../protocol/messages.js"
import { allowanceOf } from "../../runtime/settings.js"

export const requiresVisits = (error: CallError): error is RpcError =>
  error._tag === "RpcError" && error.code === Code.urlElicitationRequired

/**
 * Puts each URL to the handler until one is not accepted, and says whether to send the request again. A tool can raise
 * this error halfway through its work, so the error is no proof that it did not run.
 */
export const offerVisits = (
  requester: Requester,
  error: RpcError,
  method: string,
  options: CallOptions | undefined
): Effect.Effect<boolean> => {
  const { lifetime, settings } = requester.core
  const { elicitations } = objectOr(error.data)
  const visits = (Array.isArray(elicitations) ? elicitations : []).slice(0, limits.inputRounds)
  const accepts = (visit: unknown, index: number) =>
    Effect.map(
      requester.answer(`url-${index}`, { method: "elicitation/create", params: { ...objectOr(visit), mode: "url" } }),
      ({ action }) => action === "accept"
    )
  return Effect.flatMap(allowanceOf(settings, options ?? {}), ({ total }) =>
    lifetime.run(method, { idle: Infinity, total }, (deadline) => deadline.guard(Effect.every(visits, accepts)))
  ).pipe(
    Effect.map(
      (accepted) =>
        accepted && visits.length > 0 && maySendAgain({ delivery: "answered", method, safe: options?.safe }) === "yes"
    ),
    // With no handler, or one that fails, the caller still gets the error, which has the URLs.
    Effect.orElseSucceed(() => false)
  )
}
