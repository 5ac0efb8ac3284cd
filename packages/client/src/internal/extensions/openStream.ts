import type * as Effect from "effect/Effect"
import type { CallError } from "../../McpError.js"
import type { RequestOptions } from "../client/Extensions.js"
import type { Requester } from "../client/Requester.js"
import type { RequestSettings } from "../connection/Attempt.js"
import type { JsonObject, Notification } from "../protocol/types.js"

export const acknowledgement = "notifications/subscriptions/acknowledged"

/** A request that stays open for its notifications. It is sent once and has no deadline: its reader sees to both. */
export const openStream = (
  { era, transport }: Requester,
  method: string,
  params: JsonObject,
  { headers, meta }: RequestOptions,
  onNotification: (notification: Notification) => void
): Effect.Effect<JsonObject, CallError> => {
  const settings: RequestSettings = {
    headers,
    onNotification,
    recovery: "once",
    background: true,
    timeout: Infinity,
    maxTimeout: Infinity,
    listening: {
      acknowledged: (notifications) => onNotification({ method: acknowledgement, params: { notifications } }),
      admits: () => true
    }
  }
  return transport.send(method, era.stamp(params, meta), settings)
}
