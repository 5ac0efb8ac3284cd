/** The `signer` option as a Layer. */
import * as Effect from "effect/Effect"
import * as Layer from "#compat/Layer"
import type { InvalidOption } from "effect-mcp-client/McpError"
import * as RequestSigner from "effect-mcp-client/RequestSigner"
import type * as Wire from "effect-mcp-client/Wire"
import { failedTo, invalidOption } from "#internal/protocol/errors"
import { attempt, type Effectful } from "../attempt.js"
import type { SignableRequest, Signer, SignerOption, Verdict } from "./signerTypes.js"

type SignerLayer = Layer.Layer<RequestSigner.RequestSigner, InvalidOption, Wire.Wire>

const plain = ({ body, headers, method, url }: Wire.Request): SignableRequest => ({
  method,
  url: url.href,
  headers: { ...headers },
  body
})

const toVerdict = (verdict: Verdict | undefined): Effect.Effect<RequestSigner.Verdict, string> => {
  const { Accept, Poll, SendAgain } = RequestSigner.Verdict
  if (!verdict || verdict === "accept") return Effect.succeed(Accept())
  if (verdict === "send-again") return Effect.succeed(SendAgain())
  return typeof verdict.poll === "string"
    ? Effect.succeed(Poll({ location: verdict.poll, awaitsPerson: verdict.awaitsPerson === true }))
    : Effect.fail('judge must give "accept", "send-again" or { poll: url }')
}

const own = (signer: Effectful<Signer>): RequestSigner.RequestSigner => ({
  sign: (request) => attempt(() => signer.sign(plain(request))).pipe(Effect.mapError(failedTo("sign the request"))),
  ...(signer.judge && {
    judge: ({ headers, status }, { polling, request }) =>
      attempt(() => signer.judge?.({ status, headers }, { request: plain(request), polling })).pipe(
        Effect.flatMap(toVerdict),
        Effect.mapError(failedTo("judge the response"))
      )
  })
})

const shipped = Effect.promise(() => import("./signerShipped.js"))

export const signerLayer = (signer: Effectful<SignerOption>): SignerLayer => {
  if (typeof signer === "object") {
    if ("sign" in signer && typeof signer.sign === "function") return RequestSigner.layer(own(signer))
    if ("aauth" in signer && signer.aauth) {
      return Layer.unwrap(Effect.map(shipped, ({ aauth }) => aauth(signer.aauth)))
    }
    if ("httpSignature" in signer && signer.httpSignature) {
      return Layer.unwrap(Effect.map(shipped, ({ httpSignature }) => httpSignature(signer.httpSignature)))
    }
  }
  const message = "signer must be { sign }, { httpSignature } or { aauth }."
  return Layer.fail(invalidOption(message))
}
