import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Listener, Subscription } from "../../Listener.js"
import { type CallError, Unsupported } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import type { JsonObject, ServerCapabilities } from "../protocol/types.js"
import type { Requester } from "./Requester.js"
import { within } from "../runtime/Deadline.js"

const listChanges = ({ prompts, resources, tools }: ServerCapabilities): JsonObject => ({
  ...(tools?.listChanged && { toolsListChanged: true }),
  ...(prompts?.listChanged && { promptsListChanged: true }),
  ...(resources?.listChanged && { resourcesListChanged: true })
})

/**
 * What the client has asked to hear. A stateless server gets one stream for list changes and one for each resource:
 * changing the filter of a single stream would mean reopening it, and so losing or repeating an event.
 */
export class Subscriptions {
  private subscribers = 0
  private lists: Subscription | undefined
  /** The last of `lists` that a read has waited for. */
  private awaited: Subscription | undefined
  private resources: Map<string, Subscription> | undefined

  constructor(
    private readonly requester: Requester,
    private readonly listener: Listener,
    private readonly listens: boolean
  ) {}

  /** Counts one more subscriber until the scope closes. Gives an Effect that waits, briefly, for the stream to open. */
  join(): Effect.Effect<Effect.Effect<void>, never, Scope.Scope> {
    const opened = Effect.acquireRelease(this.open(), () => this.leave())
    const { lifetime } = this.requester.session
    return Effect.map(opened, (wait) =>
      Effect.ignore(lifetime.run("Listening", within(limits.steadyStream), (deadline) => deadline.guard(wait)))
    )
  }

  /** For a subscriber that stays until the client closes. */
  open(): Effect.Effect<Effect.Effect<unknown, CallError>> {
    return Effect.suspend((): Effect.Effect<Effect.Effect<unknown, CallError>> => {
      const { session, stamp } = this.requester
      const filter = listChanges(session.server?.capabilities ?? {})
      this.subscribers++
      if (!this.listens || (stamp && Object.keys(filter).length === 0)) return Effect.succeed(Effect.void)
      if (!stamp) return this.listener.start
      const lists = this.lists ? Effect.succeed(this.lists) : this.follow(filter)
      return Effect.map(lists, (subscription) => (this.lists = subscription).acknowledged)
    })
  }

  /** Waits a moment for a stream of list changes that is opening, since its start outdates what was read before. */
  settled(): Effect.Effect<void> {
    return Effect.suspend(() => {
      const { requester, lists } = this
      if (!lists || lists === this.awaited) return Effect.void
      const opened = requester.session.lifetime.run("Listening", within(limits.listenerHeadStart), (deadline) =>
        deadline.guard(lists.acknowledged)
      )
      return Effect.map(Effect.ignore(opened), () => void (this.awaited = lists))
    })
  }

  subscribe(uri: string): Effect.Effect<void, CallError> {
    const { session, stamp } = this.requester
    if (!stamp) return Effect.asVoid(this.requester.call("resources/subscribe", { uri }))
    const acknowledged = Effect.gen(this, function* () {
      const resources = (this.resources ??= new Map<string, Subscription>())
      const subscription = resources.get(uri) ?? (yield* this.follow({ resourceSubscriptions: [uri] }))
      resources.set(uri, subscription)
      const { resourceSubscriptions: agreed } = yield* session.lifetime.run(
        "subscriptions/listen",
        session.settings.allowance,
        (deadline) => deadline.guard(subscription.acknowledged)
      )
      if (!Array.isArray(agreed) || agreed.length === 0) {
        return yield* new Unsupported({
          message: "The server does not report changes to this resource.",
          delivery: "answered"
        })
      }
      ;(session.subscriptions ??= new Set()).add(uri)
    })
    return Effect.onError(acknowledged, () =>
      session.subscriptions?.has(uri) ? Effect.void : Effect.ignore(this.unsubscribe(uri))
    )
  }

  unsubscribe(uri: string): Effect.Effect<void, CallError> {
    if (!this.requester.stamp) return Effect.asVoid(this.requester.call("resources/unsubscribe", { uri }))
    return Effect.suspend(() => {
      const subscription = this.resources?.get(uri)
      this.resources?.delete(uri)
      this.requester.session.subscriptions?.delete(uri)
      return subscription?.stop ?? Effect.void
    })
  }

  private leave(): Effect.Effect<void> {
    const { lists } = this
    if (--this.subscribers > 0 || !lists) return Effect.void
    this.lists = undefined
    return lists.stop
  }

  private follow(notifications: JsonObject): Effect.Effect<Subscription> {
    return this.listener.follow({ notifications, _meta: this.requester.stamp })
  }
}
