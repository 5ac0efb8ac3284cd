/** The `auth` option as a Layer. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "#compat/Layer"
import * as Redacted from "effect/Redacted"
import * as BearerAuth from "effect-mcp-client/BearerAuth"
import type { Authorization, InvalidOption } from "effect-mcp-client/McpError"
import { toCredential } from "#internal/http/credentials/token"
import { failedTo, invalidOption } from "#internal/protocol/errors"
import { attempt, type Effectful, type Given, mapAttempt } from "../attempt.js"
import type { Auth } from "../client/types.js"

const credentialIn = (
  exit: Exit.Exit<unknown, unknown>
): Exit.Exit<BearerAuth.Credential | undefined, Authorization> => {
  const failed = (cause: unknown) => Exit.fail(failedTo("get a token")(cause))
  if (Exit.isFailure(exit)) return failed(Cause.squash(exit.cause))
  const given = Redacted.isRedacted(exit.value) ? Redacted.value(exit.value) : (exit.value ?? undefined)
  return given === undefined || typeof given === "string"
    ? Exit.succeed(toCredential(given))
    : failed(`auth.token must give a string, not a value of type ${typeof given}`)
}

type Token = string | Redacted.Redacted

/** As `/v4` takes it, which is more than the Promise API's declarations may name. */
export interface TokenOption extends Effectful<Pick<Auth, "refresh">> {
  /** The current token. */
  readonly token: Token | Effect.Effect<Token | undefined, unknown> | (() => Given<Token | undefined>)
}

export const authLayer = (auth: TokenOption): Layer.Layer<BearerAuth.BearerAuth, InvalidOption> => {
  if (typeof auth !== "object" || !("token" in auth)) {
    const message = "auth must be { token }, with a string or a function that gives one. To sign in, use oauth."
    return Layer.fail(invalidOption(message))
  }
  if ((typeof auth.token === "string" || Redacted.isRedacted(auth.token)) && !auth.refresh)
    return BearerAuth.layer(auth.token)
  const token = () => attempt(() => (typeof auth.token === "function" ? auth.token() : auth.token))
  const refresh =
    auth.refresh && (({ headers, status }: BearerAuth.Challenge) => attempt(() => auth.refresh?.({ status, headers })))
  // Asked for in this way, a token costs a request no fiber.
  const credential = () => mapAttempt(token(), credentialIn)
  const current = Effect.map(Effect.suspend(credential), (now) => now?.token)
  return Layer.effect(
    BearerAuth.BearerAuth,
    Effect.map(BearerAuth.make({ token: current, refresh }), ({ recover }) => ({ credential, recover }))
  )
}
