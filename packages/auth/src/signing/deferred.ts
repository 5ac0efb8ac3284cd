/** Deferred replies, which resources and person servers give alike. */
import type { Authorization } from "effect-mcp-client/McpError"
import type { Attempt } from "effect-mcp-client/RequestSigner"
import type * as Wire from "effect-mcp-client/Wire"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { retryAfter } from "#internal/protocol/responses"
import { failedTo, failure } from "../internal/failure.js"
import { reachOf } from "../internal/reach.js"
import { requirementOf } from "./headers.js"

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
  /** Milliseconds between polls, as the server last gave them. */
  readonly interval: number
  /** What 429s have added to that. */
  readonly slowdown: number
  /** How much longer the next wait is than the latest response's `pollDelay`. */
  readonly extra: number
}

export const newWait: Wait = { awaitsPerson: false, interval: 0, slowdown: 0, extra: 0 }

/** Five seconds is the draft's default. The floor keeps `Retry-After: 0` from becoming a busy loop. */
export const pollDelay = (headers: Wire.Headers): Effect.Effect<number> =>
  Effect.map(Clock.currentTimeMillis, (now) => Math.max(100, retryAfter(headers, now) ?? 5000))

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

type Pending = Omit<Wire.Head, "cookies">

/** A 429 that names no time adds its five seconds to the interval so far, and so never shortens it. */
const paced = (wait: Wait, { headers, status }: Pending): Effect.Effect<Wait> =>
  Effect.map(pollDelay(headers), (delay) => {
    const interval = status === 429 && !("retry-after" in headers) ? Math.max(wait.interval, delay) : delay
    const slowdown = wait.slowdown + (status === 429 ? 5000 : 0)
    return { ...wait, interval, slowdown, extra: interval - delay + slowdown }
  })

/** Takes in one pending response, and sends the person where it says, once for each code. */
export const keepWaiting = (
  who: string,
  before: Wait,
  pending: Pending,
  person: Person
): Effect.Effect<Wait, Authorization> =>
  Effect.gen(function* () {
    const wait = yield* paced(before, pending)
    const requirement = requirementOf(pending.headers)
    if (requirement === undefined || pending.status === 429) return wait
    if (requirement.kind === "unmeetable") return yield* failure(`${who} ${requirement.reason}`)
    if (requirement.kind !== "approval" && requirement.kind !== "interaction") return { ...wait, awaitsPerson: false }
    if (person.background) {
      return yield* failure(`${who} needs a person, and none is asked for a background request`, "interaction_required")
    }
    if (requirement.kind === "approval" || requirement.code === wait.shown) return { ...wait, awaitsPerson: true }
    yield* show(who, requirement, person)
    return { ...wait, awaitsPerson: true, shown: requirement.code }
  })
