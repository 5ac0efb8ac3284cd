/** The seam through which `McpClient.ts` hands the client its extensions. */
import type * as Duration from "#compat/Duration"
import type * as Effect from "effect/Effect"
import type * as Redacted from "effect/Redacted"
import type { McpClient } from "../../McpClient.js"
import type { CallError, InvalidResult } from "../../McpError.js"
import type * as P from "../protocol/types.js"
import type { JsonObject, Task, TaskHandle } from "../protocol/types.js"
import type { Core } from "../connection/Core.js"
import type { Call } from "../call/Call.js"
import type { CallOptions } from "../call/options.js"
import type { Intent } from "./path.js"
import type { Era } from "./Era.js"
import type { Reader } from "./Reader.js"
import type { Requester } from "./Requester.js"

export interface Extensions {
  readonly tasks: Tasks
  /** These two Effects load their code, so that a program which has no use for it starts no slower. */
  readonly skills: Effect.Effect<Skills>
  readonly events: Effect.Effect<Events>
  /** For one client. */
  outputCheck(): OutputCheck
}

/** Why a result is refused. It is not `definite` if the result could not be checked. */
export interface Flaw {
  readonly error: InvalidResult
  readonly definite: boolean
}

/** Holds a result to its tool's `outputSchema`. */
export type OutputCheck = (
  requester: Requester,
  call: Call,
  intent: Intent,
  result: JsonObject
) => Effect.Effect<Flaw | undefined>

/** A member of the client, as a function of the part that it needs. */
type Member<Part, Name extends keyof McpClient> = McpClient[Name] extends (...given: infer Given) => infer Result
  ? (part: Part, ...given: Given) => Result
  : (part: Part) => McpClient[Name]

export interface Skills {
  list(requester: Requester, reader: Reader): McpClient["listSkills"]
  readonly get: Member<Requester, "getSkill">
  readonly read: Member<Reader, "readSkill">
}

export interface Events {
  readonly list: Member<Requester, "listEvents">
  readonly follow: Member<Requester, "events">
  readonly subscribe: Member<Requester, "subscribeWebhook">
  readonly unsubscribe: Member<Requester, "unsubscribeWebhook">
}

export type RequestOptions = Pick<CallOptions, "headers" | "meta" | "timeout">

export interface EventOptions extends RequestOptions {
  /** Goes on after the item that had this cursor. Without one, the events begin now. */
  readonly cursor?: P.EventCursor | undefined
  /** By default `push` where the server offers it, and otherwise `poll`. */
  readonly mode?: "poll" | "push" | undefined
  /** The server replays no event that is older than this, and leaves a gap in their place. */
  readonly maxAge?: Duration.Input | undefined
  /** The least time between polls, whatever the server suggests. One second. */
  readonly minPollInterval?: Duration.Input | undefined
}

export interface WebhookOptions extends RequestOptions, Pick<EventOptions, "maxAge"> {
  /** Where the server is to post the events. */
  readonly url: string | URL
  /** From `McpWebhook.makeSecret`. The receiver must know it already, since the server may test it at once. */
  readonly secret: string | Redacted.Redacted
  /** The last cursor that a delivery or a subscription gave. */
  readonly cursor?: string | null | undefined
  /** How long the subscription should last. `Infinity` asks for no end. The server decides. */
  readonly ttl?: Duration.Input | undefined
}

export type TaskOptions = Pick<CallOptions, "headers" | "maxTimeout" | "meta" | "onTask" | "timeout">

export interface Tasks {
  /** The client's capabilities, with the extension among them. */
  declare(capabilities: JsonObject): JsonObject
  /** The session era with the tasks of 2025-11-25, if the server has those. */
  inSession(core: Core, server: P.ServerDescription): Era | undefined
  /** The handle in the result of a call that has become a task. */
  handleOf(requester: Requester, created: JsonObject): Effect.Effect<TaskHandle, CallError>
  /** Sees such a call through to its result. */
  follow(requester: Requester, call: Call, created: JsonObject): Effect.Effect<JsonObject, CallError>
  open(requester: Requester, call: Call, handle: unknown): Effect.Effect<OpenTask, CallError>
}

export interface OpenTask {
  get(): Effect.Effect<Task, CallError>
  cancel(): Effect.Effect<void, CallError>
  await(): Effect.Effect<JsonObject, CallError>
}
