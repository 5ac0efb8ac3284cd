/** The signers of `effect-mcp-client/auth`, from plain options. Loaded only by a program that uses one. */
import * as Effect from "effect/Effect"
import { AAuth, HttpSignature } from "effect-mcp-client/auth"
import { attempt, type Effectful } from "../attempt.js"
import type { AAuthOptions, HttpSignatureOptions } from "./signerTypes.js"

export const httpSignature = (options: HttpSignatureOptions): ReturnType<typeof HttpSignature.layer> =>
  HttpSignature.layer(options)

export const aauth = ({
  agentToken,
  onInteraction,
  ...rest
}: Effectful<AAuthOptions>): ReturnType<typeof AAuth.layer> =>
  AAuth.layer({
    ...rest,
    agentToken: typeof agentToken === "function" ? Effect.suspend(() => attempt(agentToken)) : agentToken,
    onInteraction: onInteraction && ((interaction) => Effect.suspend(() => attempt(() => onInteraction(interaction))))
  })
