/** What a failure says about the server that it came from. */
import type { CallError } from "effect-mcp-client/McpError"
import { maySendAgain } from "#internal/protocol/Delivery"
import type { Tool } from "#internal/protocol/types"

/** A person was asked to sign in and did not. */
const wasDeclined = (cause: CallError): boolean =>
  cause._tag === "Authorization" && ["access_denied", "expired_token", "sign_in_timeout"].includes(cause.code ?? "")

export const needsSignIn = (cause: CallError): boolean =>
  wasDeclined(cause) ||
  (cause._tag === "Authorization" && cause.code === "sign_in_required") ||
  (cause._tag === "Refused" && cause.status === 401)

/** Time mends no wrong option, and a person who declined is not asked again until a call needs it. */
export const mayPass = (cause: CallError): boolean => cause._tag !== "InvalidOption" && !wasDeclined(cause)

/** Whether a call's failure may be the whole server's, so that its state is worth checking. */
export const castsDoubt = (cause: CallError): boolean =>
  cause._tag === "Io" || (needsSignIn(cause) && !wasDeclined(cause))

/** For a pinned call, whose second send is the group's. One that has used up its time is over. */
export const mayRepeat = (
  { _tag, delivery }: CallError,
  { annotations: hints }: Tool,
  safe: boolean | undefined,
  trustHints = true
): boolean => {
  const repeatable = trustHints && (hints?.readOnlyHint === true || hints?.idempotentHint === true)
  const verdict = maySendAgain({ delivery, method: "tools/call", safe, repeatable })
  return delivery === "unknown" && _tag !== "Timeout" && verdict === "yes"
}
