/** "No tool runs twice" is decided here: what a reply says of its request, and whether that may be sent again. */
import type { CallError, Refused } from "../../McpError.js"
import type { Head } from "../../Wire.js"
import { withDelivery } from "./errors.js"
import { Code, errorOf, jsonIn, messagesIn, sameId } from "./messages.js"
import { isLostSession } from "./quirks.js"
import { mediaTypeOf } from "./responses.js"
import type { Delivery as Verdict, Envelope, RequestId } from "./types.js"

/** Statuses that are given in place of doing the work. Any other, a gateway's 502 for one, may follow it. */
const inPlaceOfWork = new Set([
  301, 307, 308, 400, 401, 402, 403, 404, 405, 406, 407, 410, 411, 413, 414, 415, 421, 422, 426, 428, 429, 431, 501
])

export const comesInPlaceOfWork = (status: number): boolean => inPlaceOfWork.has(status)

/** OAuth's, and AAuth's two. */
const challenges = ["www-authenticate", "aauth-requirement", "signature-error"]

/** A gateway gives these for a server that may still be at work, and a tool passes them on from an API behind it. */
const leavesOpen = (status: number): boolean => [401, 403, 408, 429, 502, 503, 504].includes(status) || status >= 520

/** A response that is no success. */
export interface Refusal extends Pick<Head, "headers" | "status"> {
  /** The start of the body. */
  readonly body: string
  /** That is all of it. */
  readonly whole: boolean
  /** The request carried a session id. */
  readonly inSession?: boolean
}

/** What a refusal means for the request with this id. `answered`: its body is the reply. */
export const deliveryOf = (refusal: Refusal, id: RequestId | undefined): Verdict => {
  const { body, headers, inSession, status, whole } = refusal
  if ((status === 401 || status === 403) && challenges.some((name) => name in headers)) return "not-run"
  const json = jsonIn(body)
  const own = messagesIn(json).find((message) => id !== undefined && sameId(message.id, id))
  if (own) return (errorOf(own) || own.result) && !leavesOpen(status) ? "answered" : "unknown"
  // The part that was not read may have had the request's id in it.
  if (!whole && json === undefined && /json$|event-stream$/.test(mediaTypeOf(refusal))) return "unknown"
  if (comesInPlaceOfWork(status) || (status === 503 && "retry-after" in headers)) return "not-run"
  return inSession && isLostSession(refusal) ? "not-run" : "unknown"
}

const statelessCodes = new Set<unknown>([Code.headerMismatch, Code.missingCapability, Code.unsupportedVersion])

/** The reply that a refusal holds, if it is one. The stateless era declines with a status and an error together. */
export const replyIn = ({ body, headers, status }: Refused, id: RequestId): Envelope | undefined => {
  const messages = messagesIn(jsonIn(body))
  return deliveryOf({ body, headers, status, whole: true }, id) === "answered"
    ? messages.find((message) => sameId(message.id, id))
    : messages.find((message) => !leavesOpen(status) && statelessCodes.has(errorOf(message)?.code))
}

/** A 503 under a request's own id may pass. For a request that is not sent again, it is the server's answer. */
export const lastWordIn = ({ body, headers, status }: Refused, id: RequestId): Envelope | undefined =>
  status === 503 && !("retry-after" in headers)
    ? messagesIn(jsonIn(body)).find((message) => sameId(message.id, id) && errorOf(message))
    : undefined

/** `unsent`: provably not run. `out`: sent, and may yet be turned away. `taken`: nothing can show that it did not run. */
type Stage = "unsent" | "out" | "taken"

const transitions = {
  sent: { unsent: "out", out: "out", taken: "taken" },
  turnedAway: { unsent: "unsent", out: "unsent", taken: "taken" }
} as const satisfies Record<string, Record<Stage, Stage>>

/**
 * What is known of one call. A call makes one request, or one for each round of input, and a request has one attempt or
 * more. Once an attempt may have run, nothing later makes its request or its call `not-run`.
 */
export class Delivery {
  /** A call with the same key may have run. Only the journal can rule that out. */
  keyMayHaveRun = false
  private stage: Stage = "unsent"
  private earlierAttempt = false
  private earlierRequest = false

  /** The attempt is being handed to the wire, or to a channel. */
  sent(): void {
    this.stage = transitions.sent[this.stage]
  }

  /** It never left, or it has been shown that it was refused in place of being run. */
  turnedAway(): void {
    this.stage = transitions.turnedAway[this.stage]
  }

  mayHaveRun(): void {
    this.stage = "taken"
  }

  /** Takes what `deliveryOf` says. An answer may yet be shown to be a refusal, by another request that gets the same. */
  refused(verdict: Verdict): void {
    if (verdict === "not-run") this.turnedAway()
    if (verdict === "unknown") this.mayHaveRun()
  }

  nextAttempt(): void {
    this.earlierAttempt = this.ofRequest !== "not-run"
    this.stage = "unsent"
  }

  nextRequest(): void {
    this.earlierRequest ||= this.ofRequest !== "not-run"
    this.earlierAttempt = false
    this.stage = "unsent"
  }

  get ofAttempt(): Verdict {
    return this.stage === "unsent" ? "not-run" : "unknown"
  }

  get ofRequest(): Verdict {
    return this.earlierAttempt ? "unknown" : this.ofAttempt
  }

  /** An earlier round of the call has reached the server. */
  get hasBegun(): boolean {
    return this.earlierRequest
  }

  get ofCall(): Verdict {
    return this.earlierRequest || this.keyMayHaveRun ? "unknown" : this.ofRequest
  }

  /** The error as the caller gets it. A timer, a store or a shared handshake cannot know what became of this call. */
  explain<E extends CallError>(error: E): E {
    return error.delivery === "answered" ? error : withDelivery(error, this.ofCall)
  }
}

const reads = new Set([
  "completion/complete",
  "events/list",
  "events/poll",
  "events/stream",
  "events/subscribe",
  "events/unsubscribe",
  "initialize",
  "logging/setLevel",
  "notifications/initialized",
  "ping",
  "prompts/get",
  "prompts/list",
  "resources/directory/read",
  "resources/list",
  "resources/read",
  "resources/subscribe",
  "resources/templates/list",
  "resources/unsubscribe",
  "server/discover",
  "skills/get",
  "skills/list",
  "tasks/get",
  "tools/list"
])

/** Running it twice does what running it once does. */
export const isHarmless = (method: string): boolean => reads.has(method)

/** What a tool list said of one tool. */
export interface Hint {
  /** It declares `readOnlyHint` or `idempotentHint`. */
  readonly repeatable: boolean
  /** The tick at which the list was asked for. */
  readonly askedAt: number
  /** The end of the list's `ttlMs`. */
  readonly until: number
}

/** A hint counts within its list's `ttlMs`, or if a listener that would hear of a change has been open ever since. */
export const isCurrent = ({ askedAt, until }: Hint, now: number, listeningFrom: number | undefined): boolean =>
  now < until || (listeningFrom !== undefined && listeningFrom < askedAt)

export interface Evidence {
  readonly delivery: Verdict
  readonly method: string
  /** The caller's word on whether running it twice does no harm. */
  readonly safe: boolean | undefined
  /** What a current list says of the tool; `undefined` when there is none. */
  readonly repeatable?: boolean | undefined
}

/** Every second send passes through here. With `if-hinted`, a current tool list would decide. */
export const maySendAgain = ({ delivery, method, repeatable, safe }: Evidence): "yes" | "no" | "if-hinted" => {
  const harmless = delivery === "not-run" || (safe ?? (method === "tools/call" ? repeatable : isHarmless(method)))
  return harmless === undefined ? "if-hinted" : harmless ? "yes" : "no"
}
