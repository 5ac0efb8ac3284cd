import * as Effect from "#compat/Effect"
import * as Semaphore from "#compat/Semaphore"
import type { Streams, Subscription } from "../../../Listener.js"
import { type CallError, Unsupported } from "../../../McpError.js"
import { urisIn } from "../../protocol/freshness.js"
import type { JsonObject } from "../../protocol/types.js"
import type { Requester } from "../Requester.js"

/** All of a stateless client's resource subscriptions, on one stream: servers limit their streams, across clients. */
export class ResourceStream {
  private subscription: Subscription | undefined
  private agreed: ReadonlySet<string> = new Set()
  /** Those who wait their turn go along with the next change, so that many at once cost one. */
  private readonly joining = new Map<object, string>()
  private readonly leaving = new Set<string>()
  private readonly turn = Semaphore.makeUnsafe(1)

  constructor(
    private readonly requester: Requester,
    private readonly listener: Streams
  ) {}

  get stop(): Effect.Effect<void> {
    return this.subscription?.stop ?? Effect.void
  }

  add(uri: string): Effect.Effect<void, CallError> {
    const { session } = this.requester.core
    const ticket = {}
    const inTurn = Effect.gen({ self: this }, function* () {
      if (!this.agreed.has(uri)) {
        const together = new Set(this.joining.values())
        // One resource that the server declines must not fail the others.
        yield* Effect.catch(this.change(together), (error) =>
          together.size > 1 && error._tag === "RpcError" ? this.change([uri]) : Effect.fail(error)
        )
      }
      if (this.agreed.has(uri)) return session.transition({ _tag: "Subscribed", uri })
      if (this.agreed.size === 0) yield* this.change([])
      return yield* new Unsupported({
        message: "The server does not report changes to this resource.",
        delivery: "answered"
      })
    })
    return Effect.acquireUseRelease(
      Effect.sync(() => (this.leaving.delete(uri), this.joining.set(ticket, uri))),
      () => this.turn.withPermits(1)(inTurn),
      () => Effect.sync(() => this.joining.delete(ticket))
    )
  }

  remove(uri: string): Effect.Effect<void, CallError> {
    return Effect.suspend(() => {
      this.requester.core.session.transition({ _tag: "Unsubscribed", uri })
      this.leaving.add(uri)
      const isDue = () => this.leaving.has(uri) && this.agreed.has(uri)
      return this.turn.withPermits(1)(Effect.suspend(() => (isDue() ? this.change([]) : Effect.void)))
    })
  }

  private change(added: Iterable<string>): Effect.Effect<void, CallError> {
    return Effect.suspend(() => {
      const { lifetime, settings } = this.requester.core
      const left = [...this.leaving]
      const uris = [...new Set([...this.agreed, ...added])].filter((uri) => !this.leaving.has(uri))
      const changed = lifetime.run("subscriptions/listen", settings.allowance, (deadline) =>
        deadline.guard(this.listenTo(uris))
      )
      return Effect.map(changed, (filter) => {
        const agreed = urisIn(filter)
        // A server may write a URI in its own way, so if it lists as many as were asked for, it has taken them all.
        this.agreed = new Set(agreed.length >= uris.length ? uris : agreed)
        for (const uri of left) this.leaving.delete(uri)
      })
    })
  }

  private listenTo(uris: ReadonlyArray<string>): Effect.Effect<JsonObject, CallError> {
    const { stop, subscription } = this
    const params = { ...this.requester.era.stamp({ notifications: { resourceSubscriptions: uris } }) }
    if (uris.length === 0) {
      this.subscription = undefined
      return Effect.as(stop, {})
    }
    if (subscription?.change) return subscription.change(params)
    return Effect.flatMap(this.listener.follow(params), (next) =>
      Effect.onExit(next.acknowledged, (exit) => {
        if (exit._tag === "Failure") return next.stop
        this.subscription = next
        return stop
      })
    )
  }
}
