import * as Effect from "effect/Effect"
import type { CallError } from "../../McpError.js"
import type { Subject } from "../protocol/freshness.js"
import type { ListKind } from "../protocol/results.js"
import type { JsonObject, ReadResourceResult } from "../protocol/types.js"
import type { Hub } from "../listener/Hub.js"
import { Cache, type Fetch } from "./Cache.js"
import type { Requester, CallOptions } from "./Requester.js"
import { resourceResult } from "./checked.js"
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
    return this.through({ method: kind.method }, (received) => listAll(this.requester, kind, received), true)
  }

  read(uri: string, options: CallOptions | undefined): Effect.Effect<ReadResourceResult, CallError> {
    const method = "resources/read"
    const fetch: Fetch<ReadResourceResult> = (received) =>
      Effect.flatMap(Effect.tap(this.requester.call(method, { uri }, options), received), resourceResult)
    // A call's own headers or metadata may make it someone else's, or ask for something else.
    return this.through({ method, uri }, fetch, !options?.headers && !options?.meta && typeof uri === "string")
  }

  private through<A>(subject: Subject, fetch: Fetch<A>, ordinary: boolean): Effect.Effect<A, CallError> {
    if (!this.caches || !ordinary) return fetch(() => {})
    this.cache ??= new Cache(this.requester.core, this.hub)
    return Effect.zipRight(this.subscriptions.settled(), this.cache.through(subject, fetch))
  }
}
