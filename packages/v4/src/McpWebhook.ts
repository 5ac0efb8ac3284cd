/** The receiver's side of `subscribeWebhook`. It needs no client. */
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import * as Facade from "#promise"
import type * as P from "effect-mcp-client/Protocol"
import { attempt } from "./bridge.js"
import { revealed } from "./secrets.js"
import type { McpError } from "./McpClient.js"

/** A new secret, for one subscription. */
export const makeSecret: Effect.Effect<Redacted.Redacted> = Effect.map(
  Effect.promise(() => Facade.makeWebhookSecret()),
  (secret) => Redacted.make(secret)
)

/** Checks the signature and the age of a POST, and gives what it says. A forged or stale one is an `Authorization`. */
export const verify = (
  secret: string | Redacted.Redacted,
  request: P.WebhookRequest
): Effect.Effect<P.WebhookDelivery, McpError> => attempt(() => Facade.verifyWebhook(revealed(secret), request))
