/** What a failure says about the server that it came from. */
import type { CallError } from "effect-mcp-client/McpError"
import { needsSignIn, signInWasDeclined } from "#internal/protocol/responses"

/** Time mends no wrong option, and a person who declined is not asked again until a call needs it. */
export const mayPass = (cause: CallError): boolean => cause._tag !== "InvalidOption" && !signInWasDeclined(cause)

/** Whether a call's failure may be the whole server's, so that its state is worth checking. */
export const castsDoubt = (cause: CallError): boolean =>
  cause._tag === "Io" || (needsSignIn(cause) && !signInWasDeclined(cause))
