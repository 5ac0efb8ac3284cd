/** "No tool runs twice" is decided here: what became of a request, and whether it may be sent again. */
import type { CallError } from "../../McpError.js"
import { withDelivery } from "./errors.js"
import type { Delivery as Verdict } from "./types.js"

/** `unsent`: provably not run. `out`: sent, and may yet be turned away. `taken`: nothing can show that it did not run. */
type Stage = "unsent" | "out" | "taken"

const transitions = {
  // A second HTTP request for one that is out is a poll or a resumption, and its fate says nothing of the first.
  sent: { unsent: "out", out: "taken", taken: "taken" },
  turnedAway: { unsent: "unsent", out: "unsent", taken: "taken" },
  mayHaveRun: { unsent: "taken", out: "taken", taken: "taken" }
} as const satisfies Record<string, Record<Stage, Stage>>

/** What is known of one request, across its attempts. */
export class Delivery {
  private stage: Stage = "unsent"
  private earlierMayHaveRun = false

  /** It is being handed to the wire, or to a channel. */
  sent(): void {
    this.stage = transitions.sent[this.stage]
  }

  /** It never left, or it was refused in place of being run. */
  turnedAway(): void {
    this.stage = transitions.turnedAway[this.stage]
  }

  /** What looked like a refusal may be the tool's own doing. */
  mayHaveRun(): void {
    this.stage = transitions.mayHaveRun[this.stage]
  }

  /** Another attempt begins. */
  retried(): void {
    this.earlierMayHaveRun ||= this.stage !== "unsent"
    this.stage = "unsent"
  }

  get ofAttempt(): Verdict {
    return this.stage === "unsent" ? "not-run" : "unknown"
  }

  get ofRequest(): Verdict {
    return this.earlierMayHaveRun ? "unknown" : this.ofAttempt
  }

  /** The error as the caller gets it. A timer or a shared handshake cannot know what became of this request. */
  explain<E extends CallError>(error: E): E {
    return error.delivery === "answered" ? error : withDelivery(error, this.ofRequest)
  }
}

const reads = new Set([
  "completion/complete",
  "events/list",
  "events/poll",
  "events/stream",
  "events/subscribe",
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
