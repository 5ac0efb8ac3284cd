/** The Effect inside the facade cannot read a `Redacted` of Effect 4, and would send its placeholder. */
import * as Redacted from "effect/Redacted"
import type * as Facade from "effect-mcp-client/promise"
import type { Auth, Headers, Secret } from "./McpClient.js"

type PlainHeaders = Readonly<Record<string, string>>

export const revealed = (secret: Secret): string => (Redacted.isRedacted(secret) ? Redacted.value(secret) : secret)

const arePlain = (headers: Headers): headers is PlainHeaders => !Object.values(headers).some(Redacted.isRedacted)

/** What holds no secret is passed on as it is, for the facade to judge. */
export const plainHeaders = (headers: Headers): PlainHeaders =>
  arePlain(headers)
    ? headers
    : Object.fromEntries(
        Object.entries(headers).flatMap(([name, value]) => (value === undefined ? [] : [[name, revealed(value)]]))
      )

export const plainAuth = (auth: Auth): Facade.Auth =>
  hasSecret(auth) ? { ...auth, token: Redacted.value(auth.token) } : auth

const hasSecret = (auth: Auth): auth is Exclude<Auth, Facade.Auth> => Redacted.isRedacted(auth?.token)
