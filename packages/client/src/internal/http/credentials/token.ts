import * as Redacted from "effect/Redacted"
import type { Credential } from "../../../BearerAuth.js"

/** A token read from a file or the environment often ends in a newline, and one copied from a header has its scheme. */
export const toCredential = (token: string | Redacted.Redacted | undefined): Credential | undefined => {
  const text = (Redacted.isRedacted(token) ? Redacted.value(token) : token)?.trim().replace(/^Bearer +/i, "")
  return text ? { token: Redacted.make(text) } : undefined
}
