/** The `auth` option as a Layer. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as BearerAuth from "effect-mcp-client/BearerAuth"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { invalidOption } from "#internal/protocol/errors"
import { attempt } from "../run.js"
import type { Auth } from "../client/types.js"

export const authLayer = (auth: Auth): Layer.Layer<BearerAuth.BearerAuth, InvalidOption> => {
  if (typeof auth !== "object" || !("token" in auth)) {
    const message = "auth must be { token }, with a string or a function that gives one. To sign in, use oauth."
    return Layer.fail(invalidOption(message))
  }
  if (typeof auth.token === "string" && !auth.refresh) return BearerAuth.layer(auth.token)
  const token = Effect.suspend(() => attempt(() => (typeof auth.token === "function" ? auth.token() : auth.token)))
  return BearerAuth.layerEffect({
    token: Effect.filterOrFail(
      token,
      (given) => typeof (given ?? "") === "string",
      (given) => `auth.token must give a string, not a value of type ${typeof given}`
    ),
    refresh: auth.refresh && (({ headers, status }) => attempt(() => auth.refresh?.({ status, headers })))
  })
}
