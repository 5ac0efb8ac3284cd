/** The receiver's side of `subscribeWebhook`. It needs no client. */
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import * as signature from "./internal/extensions/events/signature.js"
import type { Authorization, Body, InvalidOption } from "./McpError.js"
import type { WebhookDelivery, WebhookRequest } from "./Protocol.js"

/** A new secret, for one subscription. */
export const makeSecret: Effect.Effect<Redacted.Redacted> = Effect.sync(() => Redacted.make(signature.makeSecret()))

/** Checks the signature and the age of a POST, and gives what it says. A forged or stale one is an `Authorization`. */
export const verify: (
  secret: string | Redacted.Redacted,
  request: WebhookRequest
) => Effect.Effect<WebhookDelivery, Authorization | Body | InvalidOption> = signature.verify
