/** Deferred replies, which resources and person servers give alike. */
import type { Authorization } from "effect-mcp-client/McpError"
import type { Attempt } from "effect-mcp-client/RequestSigner"
import type * as Wire from "effect-mcp-client/Wire"
import * as Effect from "effect/Effect"
import { failedTo, failure } from "../internal/failure.js"
import { reachOf } from "../internal/reach.js"
import type { Requirement } from "./headers.js"

export interface Interaction {
  /** The page for the person to open, with the code in its query. */
  readonly url: string
  /** The code, for the person to compare or type. */
  readonly code: string
}

export type OnInteraction = (interaction: Interaction) => Effect.Effect<unknown, unknown>

/** Whether, and how, the person can be reached during one request. */
export interface Person extends Pick<Attempt, "askPerson" | "background"> {
  readonly onInteraction: OnInteraction | undefined
}

/** What is remembered from one poll to the next, since a server need not repeat its requirement. */
export interface Wait {
  readonly awaitsPerson: boolean
  /** The code that the person has been given. */
  readonly shown?: string
  /** Milliseconds to wait on top of `Retry-After`. */
  readonly slowdown: number
}

export const newWait: Wait = { awaitsPerson: false, slowdown: 0 }

/** HTTPS, or plain HTTP that stays on this machine. */
export const secureUrl = (text: string): URL | undefined => {
  const url = URL.canParse(text) ? new URL(text) : undefined
  const local = url?.protocol === "http:" && reachOf(url) === "loopback"
  return url?.protocol === "https:" || local ? url : undefined
}

/** Where to poll next, if anywhere. A bare 202 is MCP's own answer to a notification, and so is final. */
export const nextPoll = (
  { headers, status }: Omit<Wire.Head, "cookies">,
  url: URL,
  polling: boolean
): string | undefined => {
  if (status === 202 && headers["location"]) return headers["location"]
  const stillPending = status === 202 && ("retry-after" in headers || "aauth-requirement" in headers)
  return polling && (stillPending || status === 429 || status === 503) ? url.href : undefined
}

/** A poll carries the agent's tokens, so it stays on the origin that has already seen them. */
export const pendingUrl = (who: string, location: string, base: URL): Effect.Effect<URL, Authorization> => {
  const url = URL.canParse(location, base) ? new URL(location, base) : undefined
  return url?.origin === base.origin
    ? Effect.succeed(url)
    : failure(`${who} deferred its reply to a Location on another origin, which is not followed`)
}

const show = (who: string, { code, url }: Interaction, person: Person): Effect.Effect<unknown, Authorization> => {
  const page = secureUrl(url)
  if (page === undefined) return failure(`${who} asked the person to open a page that is not HTTPS`)
  if (person.onInteraction === undefined) {
    return failure(`${who} needs a person to open a page. Give the agent an onInteraction`, "interaction_required")
  }
  page.searchParams.set("code", code)
  return person.askPerson(
    Effect.mapError(person.onInteraction({ url: page.href, code }), failedTo("show the person a page"))
  )
}

/** Takes in one pending response, and sends the person where it says, once for each code. */
export const keepWaiting = (
  who: string,
  wait: Wait,
  pending: { readonly status: number; readonly requirement: Requirement | undefined },
  person: Person
): Effect.Effect<Wait, Authorization> => {
  const { requirement, status } = pending
  if (status === 429) return Effect.succeed({ ...wait, slowdown: wait.slowdown + 5000 })
  if (requirement?.kind === "unmeetable") return failure(`${who} ${requirement.reason}`)
  if (requirement?.kind !== "approval" && requirement?.kind !== "interaction") return Effect.succeed(wait)
  if (person.background) {
    return failure(`${who} needs a person, and none is asked for a background request`, "interaction_required")
  }
  return requirement.kind === "approval" || requirement.code === wait.shown
    ? Effect.succeed({ ...wait, awaitsPerson: true })
    : Effect.as(show(who, requirement, person), { ...wait, awaitsPerson: true, shown: requirement.code })
}
