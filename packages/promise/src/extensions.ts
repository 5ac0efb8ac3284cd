/** What the rest of the protocol needs beside a client. */
import * as Effect from "effect/Effect"
import type * as P from "effect-mcp-client/Protocol"
import { onDemand } from "#internal/extensions/extensions"
import * as Messages from "#internal/protocol/messages"
import { run } from "./run.js"

export type { EventOptions, RequestOptions, WebhookOptions } from "./client/extensionTypes.js"

/** A new secret, for one webhook subscription. */
export const makeWebhookSecret = (): Promise<string> => run(Effect.map(onDemand, ({ makeSecret }) => makeSecret()))

/** Checks the signature and the age of a POST, and gives what it says. A forged or stale one is an `Authorization`. */
export const verifyWebhook = (secret: string, request: P.WebhookRequest): Promise<P.WebhookDelivery> =>
  run(Effect.flatMap(onDemand, ({ verify }) => verify(secret, request)))

/** Narrows a notification by its method. Its params are the server's word, and are not checked. */
export const isNotification: <Method extends keyof P.NotificationParams>(
  notification: P.Notification,
  method: Method
) => notification is P.NotificationOf<Method> = Messages.isNotification

/** A sampling message's content as a list, whether it has one block or several. Blocks of unknown types are left out. */
export const samplingContent: (message: P.SamplingMessage) => Array<P.SamplingContent> = Messages.samplingContent
