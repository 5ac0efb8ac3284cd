import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as BearerAuth from "effect-mcp-client/BearerAuth"
import { attempt } from "./run.js"
import type { Auth } from "./types.js"

export const authLayer = (auth: Auth): Layer.Layer<BearerAuth.BearerAuth> => {
  if (typeof auth.token === "string" && !auth.refresh) return BearerAuth.layer(auth.token)
  return BearerAuth.layerEffect({
    token: Effect.suspend(() => attempt(() => (typeof auth.token === "function" ? auth.token() : auth.token))),
    refresh: auth.refresh && (({ headers, status }) => attempt(() => auth.refresh?.({ status, headers })))
  })
}
