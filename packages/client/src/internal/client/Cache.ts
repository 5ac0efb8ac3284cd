import * as Context from "#compat/Context"
import * as Effect from "#compat/Effect"
import * as Option from "effect/Option"
import type { CallError } from "../../McpError.js"
import {
  announcesChange,
  type Freshness,
  outdates,
  type Subject,
  unrestricted,
  withPage
} from "../protocol/freshness.js"
import { readJson } from "../protocol/values/json.js"
import { limits } from "../protocol/limits.js"
import type { JsonObject, Notification } from "../protocol/types.js"
import type { Core } from "../connection/Core.js"
import type { Hub } from "../listener/Hub.js"
import { encode } from "../protocol/errors.js"
import type { Deadline } from "../runtime/Deadline.js"

class Fresh extends Context.Service<Fresh, true>()("effect-mcp-client/Fresh") {}

/** Has the lists and reads within ask the server, whatever is cached. What they get replaces what was cached. */
export const fresh = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.provideService(effect, Fresh, true)

/** Asks the server, and shows each result to `received` as it arrives. */
export type Fetch<A> = (received: (result: JsonObject) => void) => Effect.Effect<A, CallError>

interface Flight extends Subject {
  readonly key: string
  /** The count of changes of credentials when it set out. */
  readonly credentials: number
}

interface Entry extends Flight, Freshness {
  /** As text it has a size, and each reader gets a copy that is its own to change. */
  readonly json: string
}

const sizeOf = ({ json, key }: Entry): number => key.length + json.length

/** The results of one client that the server allows it to reuse. */
export class Cache {
  /** The least recently used comes first. */
  private readonly entries = new Map<string, Entry>()
  /** Fetches under way, oldest first. One that is taken out of here has been overtaken, and is not stored. */
  private readonly flights = new Set<Flight>()
  private size = 0

  constructor(
    private readonly core: Pick<Core, "http" | "lifetime">,
    hub: Hub
  ) {
    hub.observe((notification) => this.invalidate(notification))
  }

  through<A>(deadline: Deadline, subject: Subject, fetch: Fetch<A>): Effect.Effect<A, CallError> {
    const key = `${subject.method} ${subject.uri ?? ""}`
    return Effect.gen({ self: this }, function* () {
      const { http, lifetime } = this.core
      const bypassed = lifetime.closed || Option.isSome(yield* Effect.serviceOption(Fresh))
      const entry = bypassed ? undefined : this.find(key)
      // The token may have changed with no request to show it.
      if (http && entry?.isPrivate) yield* http.credentials.check(deadline)
      if (!entry || entry !== this.find(key))
        return yield* this.fetch({ ...subject, key, credentials: this.credentials }, fetch)
      this.put(entry)
      return readJson<{ readonly value: A }>(entry.json).value
    })
  }

  private get credentials(): number {
    return this.core.http?.credentials.changes ?? 0
  }

  private find(key: string): Entry | undefined {
    const entry = this.entries.get(key)
    if (entry && !this.isUsable(entry)) this.drop(key)
    return this.entries.get(key)
  }

  private isUsable({ credentials, isPrivate, until }: Flight & Freshness): boolean {
    const { http, lifetime } = this.core
    return (
      lifetime.now() < until && (!isPrivate || (credentials === this.credentials && !http?.credentials.mayChangeUnseen))
    )
  }

  private fetch<A>(flight: Flight, fetch: Fetch<A>): Effect.Effect<A, CallError> {
    let freshness = unrestricted
    const fetched = fetch((result) => void (freshness = withPage(freshness, result, this.core.lifetime.now())))
    return Effect.acquireUseRelease(
      Effect.sync(() => this.flights.add(flight)),
      () => Effect.tap(fetched, (value) => Effect.sync(() => this.land(flight, freshness, value))),
      () => Effect.sync(() => this.flights.delete(flight))
    )
  }

  private land(flight: Flight, freshness: Freshness, value: unknown): void {
    if (!this.flights.has(flight)) return
    for (const earlier of this.flights) {
      if (earlier === flight) break
      if (earlier.key === flight.key) this.flights.delete(earlier)
    }
    this.drop(flight.key)
    const landed = { ...flight, ...freshness }
    const json = this.isUsable(landed) ? encode({ value }) : undefined
    if (json?._tag === "Success") this.put({ ...landed, json: json.success })
  }

  private put(entry: Entry): void {
    this.drop(entry.key)
    if (sizeOf(entry) > limits.cachedBytes) return
    this.entries.set(entry.key, entry)
    this.size += sizeOf(entry)
    for (const oldest of this.entries.keys()) {
      if (this.entries.size <= limits.cachedResults && this.size <= limits.cachedBytes) break
      this.drop(oldest)
    }
  }

  private drop(key: string): void {
    const entry = this.entries.get(key)
    if (entry) this.size -= sizeOf(entry)
    this.entries.delete(key)
  }

  private invalidate(notification: Notification): void {
    if (!announcesChange(notification)) return
    for (const entry of this.entries.values()) if (outdates(notification, entry)) this.drop(entry.key)
    for (const flight of this.flights) if (outdates(notification, flight)) this.flights.delete(flight)
  }
}
