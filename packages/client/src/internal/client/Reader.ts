import * as Effect from "effect/Effect"
import type { CallError } from "../../McpError.js"
import type { Subject } from "../protocol/freshness.js"
import { type ListKind, resourceResult } from "../protocol/results.js"
import type { JsonObject, ReadResourceResult } from "../protocol/types.js"
import type { Hub } from "../listener/Hub.js"
import { Cache, type Fetch } from "./Cache.js"
import { Call } from "../call/Call.js"
import type { CallOptions } from "../call/options.js"
import { travel } from "./path.js"
import type { Requester } from "./Requester.js"
import { listAll } from "./lists.js"
import type { Subscriptions } from "./listening/Subscriptions.js"

/** Lists and reads, through a cache that is made on first use. */
export class Reader {
  private cache: Cache | undefined

  constructor(
    private readonly requester: Requester,
    private readonly subscriptions: Subscriptions,
    private readonly hub: Hub,
    private readonly caches: boolean
  ) {}

  list<A extends JsonObject>(kind: ListKind<A>): Effect.Effect<Array<A>, CallError> {
    const { method } = kind
    return Call.run(this.requester.core, method, undefined, (call) =>
      this.through(call, { method }, (received) => listAll(this.requester, call, kind, received))
    )
  }

  read(uri: string, options: CallOptions | undefined): Effect.Effect<ReadResourceResult, CallError> {
    return Call.run(this.requester.core, "resources/read", options, (call) => this.readIn(call, uri))
  }

  /** `read`, for a call that has been made elsewhere. */
  readIn(call: Call, uri: string): Effect.Effect<ReadResourceResult, CallError> {
    const method = "resources/read"
    const { headers, meta } = call.options
    const sent = travel(call, { method, params: { uri }, until: "result" }, this.requester)
    const fetch: Fetch<ReadResourceResult> = (received) =>
      Effect.flatMap(
        Effect.tap(sent, (result) => Effect.sync(() => received(result))),
        resourceResult
      )
    // A call's own headers or metadata may make it someone else's, or ask for something else.
    return headers || meta || typeof uri !== "string" ? fetch(() => {}) : this.through(call, { method, uri }, fetch)
  }

  private through<A>({ deadline }: Call, subject: Subject, fetch: Fetch<A>): Effect.Effect<A, CallError> {
    if (!this.caches) return fetch(() => {})
    this.cache ??= new Cache(this.requester.core, this.hub)
    return Effect.andThen(this.subscriptions.settled(deadline), this.cache.through(deadline, subject, fetch))
  }
}
