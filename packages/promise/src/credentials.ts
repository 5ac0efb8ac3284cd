import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as BearerAuth from "effect-mcp-client/BearerAuth"
import { Authorization } from "effect-mcp-client/McpError"
import * as RequestSigner from "effect-mcp-client/RequestSigner"
import { attempt } from "./run.js"
import type { Auth, Signer } from "./types.js"

export const authLayer = (auth: Auth): Layer.Layer<BearerAuth.BearerAuth> => {
  if (typeof auth.token === "string" && !auth.refresh) return BearerAuth.layer(auth.token)
  return BearerAuth.layerEffect({
    token: Effect.suspend(() => attempt(() => (typeof auth.token === "function" ? auth.token() : auth.token))),
    refresh: auth.refresh && (({ headers, status }) => attempt(() => auth.refresh?.({ status, headers })))
  })
}

export const signerLayer = (signer: Signer): Layer.Layer<RequestSigner.RequestSigner> =>
  RequestSigner.layer({
    sign: ({ body, headers, method, url }) =>
      Effect.mapError(
        attempt(() => signer.sign({ method, url: url.href, headers: { ...headers }, body })),
        (cause) =>
          new Authorization({
            message: `Could not sign the request: ${cause instanceof Error ? cause.message : String(cause)}`,
            delivery: "not-run"
          })
      )
  })
