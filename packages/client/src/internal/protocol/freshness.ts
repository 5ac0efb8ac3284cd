/** How long a result may be reused, what ends that early, and the filters with which a client asks to be told. */
import { nearest } from "./values/largeIntegers.js"
import { isGap, objectOr } from "./messages.js"
import type { JsonObject, Notification, ServerCapabilities } from "./types.js"

/** A whole list, or one resource. */
export interface Subject {
  readonly method: string
  readonly uri?: string
}

export interface Freshness {
  readonly until: number
  /** Only the credentials that fetched it may reuse it. */
  readonly isPrivate: boolean
}

/** What holds before any page has been read. */
export const unrestricted: Freshness = { until: Infinity, isPrivate: false }

const expiryOf = (ttlMs: unknown, receivedAt: number): number =>
  typeof ttlMs === "number" && ttlMs > 0 ? receivedAt + ttlMs : -Infinity

/** A list is as fresh as its stalest page. Without a hint a result is stale at once, and without a scope private. */
export const withPage = (before: Freshness, { cacheScope, ttlMs }: JsonObject, receivedAt: number): Freshness => ({
  until: Math.min(before.until, expiryOf(nearest(ttlMs), receivedAt)),
  isPrivate: before.isPrivate || cacheScope !== "public"
})

/** An update may name a part of the resource that was read, or the whole that it is part of. */
const overlap = (a: string, b: unknown): boolean => typeof b !== "string" || a.startsWith(b) || b.startsWith(a)

/** Spares a flood of log messages a walk through the cache for each. */
export const announcesChange = ({ method }: Notification): boolean =>
  /\/(list_changed|updated|acknowledged|gap)$/.test(method)

export const outdates = (notification: Notification, { method, uri }: Subject): boolean => {
  const [feature] = method.split("/")
  const params = objectOr(notification.params)
  switch (notification.method) {
    case `notifications/${feature}/list_changed`:
      return true
    case "notifications/resources/updated":
      return uri !== undefined && overlap(uri, params.uri)
    // A change from before a subscription began was announced to nobody, and never will be.
    case "notifications/subscriptions/acknowledged": {
      const filter = objectOr(params.notifications)
      const uris = Array.isArray(filter.resourceSubscriptions) ? filter.resourceSubscriptions : []
      return filter[`${feature}ListChanged`] === true || (uri !== undefined && uris.some((one) => overlap(uri, one)))
    }
    default:
      return isGap(notification)
  }
}

export const changes = [
  { list: "tools", flag: "toolsListChanged", method: "notifications/tools/list_changed" },
  { list: "prompts", flag: "promptsListChanged", method: "notifications/prompts/list_changed" },
  { list: "resources", flag: "resourcesListChanged", method: "notifications/resources/list_changed" }
] as const

export const urisIn = ({ resourceSubscriptions: uris }: JsonObject): Array<string> =>
  Array.isArray(uris) ? uris.filter((uri) => typeof uri === "string") : []

/** The list changes that a server announces, as a subscription's filter; of those `wanted`, if that is given. */
export const listsOffered = (capabilities: ServerCapabilities, wanted?: JsonObject): JsonObject =>
  Object.fromEntries(
    changes
      .filter(({ flag, list }) => capabilities[list]?.listChanged && (!wanted || wanted[flag] === true))
      .map(({ flag }) => [flag, true])
  )

/** What was expected of an acknowledgement, and is not in it. */
export const missingFrom = (agreed: JsonObject, expected: JsonObject): Array<string> => {
  const uris = new Set(urisIn(agreed))
  const lists = changes.filter(({ flag }) => expected[flag] === true && agreed[flag] !== true)
  return [...lists.map(({ list }) => `changes of its ${list}`), ...urisIn(expected).filter((uri) => !uris.has(uri))]
}
