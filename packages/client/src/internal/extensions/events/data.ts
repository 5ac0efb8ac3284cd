/** The data of the Events extension. */
import { isId, isObject, objectOr } from "../../protocol/messages.js"
import type { EventItem, JsonObject } from "../../protocol/types.js"

/** A cursor that is absent means what `null` does: the server cannot replay. */
export const positionOf = ({ cursor }: JsonObject): string | null => (typeof cursor === "string" ? cursor : null)

export const occurrenceOf = (
  { _meta, data, eventId, name, timestamp }: JsonObject,
  subscribed = ""
): Omit<Extract<EventItem, { _tag: "Event" }>, "cursor"> | undefined =>
  isId(eventId)
    ? {
        _tag: "Event",
        eventId: String(eventId),
        name: typeof name === "string" ? name : subscribed,
        timestamp: typeof timestamp === "string" ? timestamp : "",
        data: objectOr(data),
        ...(isObject(_meta) && { _meta })
      }
    : undefined
