/** When to renew a token, and what to do when one is turned down. Pure. */
import type { Demand } from "./challenge.js"
import type { Tokens } from "./records.js"

/** A minute early, but never so early that a short-lived token is renewed at every request. */
export const renewAt = ({ expiresAt, issuedAt }: Tokens): number =>
  expiresAt === undefined ? Infinity : expiresAt - Math.min(60_000, (expiresAt - issuedAt) / 2)

/** Only these say that the credentials are dead. Anything else may be the server's bad day. */
export const endsSignIn = (code: string | undefined): boolean => code === "invalid_grant" || code === "invalid_client"

export interface Refusal {
  readonly status: number
  readonly demand: Demand
  /** The scopes that the rejected token was requested with, if one was sent. */
  readonly asked: ReadonlyArray<string> | undefined
  /** How the rejected token came about, if that was a moment ago, for this very request. */
  readonly justGot: "refresh" | "grant" | undefined
}

export const remedyFor = ({ asked, demand, justGot, status }: Refusal): "refresh" | "grant" | "step-up" | "none" => {
  if (asked !== undefined && demand.error === "insufficient_scope") {
    // Asking again for what was already asked for, and withheld, would never end.
    return demand.scopes.some((scope) => !asked.includes(scope)) ? "step-up" : "none"
  }
  // A 403 means "not you", unless it invites a client without a token to sign in.
  const invited = asked === undefined && (demand.resourceMetadata !== undefined || demand.scopes.length > 0)
  if (status === 403 && !invited) return "none"
  if (justGot === "grant") return "none"
  return justGot === "refresh" ? "grant" : "refresh"
}
