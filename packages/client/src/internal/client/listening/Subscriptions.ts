import * as Effect from "#compat/Effect"
import * as Fiber from "effect/Fiber"
import type * as Scope from "effect/Scope"
import * as Semaphore from "#compat/Semaphore"
import type { Streams, Subscription } from "../../../Listener.js"
import type { CallError } from "../../../McpError.js"
import { listsOffered } from "../../protocol/freshness.js"
import { limits } from "../../protocol/limits.js"
import { awaitBriefly } from "../../listener/Continuity.js"
import { keepAsking } from "../../listener/restore.js"
import type { Deadline, Expiry } from "../../runtime/Deadline.js"
import type { Requester } from "../Requester.js"
import { ResourceStream } from "./ResourceStream.js"

type Opening = Effect.Effect<unknown, CallError>

/**
 * What the client has asked to hear. A session has one listener for all of it. A stateless server gets one stream for
 * list changes while anyone is subscribed, and one for all the resources.
 */
export class Subscriptions {
  private subscribers = 0
  private lists: Subscription | undefined
  /** The last of `lists` that a read has waited for. */
  private awaited: Subscription | undefined
  private resources: ResourceStream | undefined
  /** The stream for list changes has been closed since someone last heard it. */
  private deaf = false
  /** Two subscribers that come together must not open a stream each. */
  private opening: Semaphore.Semaphore | undefined

  constructor(
    private readonly requester: Requester,
    private readonly listener: Streams,
    private readonly listens: boolean
  ) {}

  /** Counts one more subscriber until the scope closes. Gives an Effect that waits, briefly, for the stream to open. */
  join(): Effect.Effect<Effect.Effect<void>, never, Scope.Scope> {
    return Effect.map(
      Effect.acquireRelease(this.enter(), () => this.leave()),
      (opening) => awaitBriefly(this.requester.core, opening, limits.steadyStream)
    )
  }

  /** For a subscriber that stays until the client closes. */
  enter(): Effect.Effect<Opening> {
    return Effect.suspend(() => (this.subscribers++, this.open()))
  }

  /**
   * `enter` for a subscriber that is there from the start. Calls wait a moment for its listener. So does connecting to a
   * session, whose listener brings more than the changes of lists that have yet to be read.
   */
  enterAhead(): Effect.Effect<unknown> {
    return Effect.flatMap(this.enter(), (opening) => {
      const { requester } = this
      const waited = awaitBriefly(requester.core, opening, limits.listenerHeadStart)
      if (requester.era.name === "session") return waited
      const fiber = requester.core.lifetime.fork(waited)
      requester.headStart = Fiber.await(fiber)
      fiber.addObserver(() => {
        requester.headStart = undefined
        this.awaited = this.lists
      })
      return Effect.void
    })
  }

  private leave(): Effect.Effect<void> {
    const { lists } = this
    if (--this.subscribers > 0 || !lists) return Effect.void
    this.lists = undefined
    this.deaf = true
    return lists.stop
  }

  open(): Effect.Effect<Opening> {
    return Effect.suspend((): Effect.Effect<Opening> => {
      const { core, era } = this.requester
      if (!this.listens) return Effect.succeed(Effect.void)
      if (era.name === "session") return this.listener.start
      const notifications = listsOffered(core.known.server?.capabilities ?? {})
      if (this.subscribers === 0 || Object.keys(notifications).length === 0) return Effect.succeed(Effect.void)
      if (this.deaf) core.hub.lose({ _tag: "NobodyListened" })
      this.deaf = false
      const follow = Effect.suspend(() =>
        this.lists ? Effect.succeed(this.lists) : this.listener.follow({ ...era.stamp({ notifications }) })
      )
      return (this.opening ??= Semaphore.makeUnsafe(1)).withPermits(1)(
        Effect.map(follow, (subscription) => (this.lists = subscription).acknowledged)
      )
    })
  }

  /** Waits a moment for a stream of list changes that is opening, since its start outdates what was read before. */
  settled(deadline: Deadline): Effect.Effect<void, Expiry> {
    return Effect.suspend(() => {
      const { lists } = this
      if (!lists || lists === this.awaited) return Effect.void
      return Effect.map(
        deadline.guard(awaitBriefly(this.requester.core, lists.acknowledged, limits.listenerHeadStart)),
        () => void (this.awaited = lists)
      )
    })
  }

  subscribe(uri: string): Effect.Effect<void, CallError> {
    return Effect.suspend(() =>
      this.requester.era.name === "session"
        ? Effect.asVoid(this.requester.request("resources/subscribe", { uri }))
        : (this.resources ??= new ResourceStream(this.requester, this.listener)).add(uri)
    )
  }

  unsubscribe(uri: string): Effect.Effect<void, CallError> {
    return Effect.suspend(() =>
      this.requester.era.name === "session"
        ? Effect.asVoid(this.requester.request("resources/unsubscribe", { uri }))
        : (this.resources?.remove(uri) ?? Effect.void)
    )
  }

  /** A stateless stream would reopen, and ask for one user's resources as the next. */
  dropResources(): void {
    if (this.resources) this.requester.core.lifetime.fork(this.resources.stop)
    this.resources = undefined
  }

  /** Ends the stateless streams. The session still remembers what was subscribed to. */
  stop(): Effect.Effect<void> {
    const { lists, resources } = this
    this.lists = this.resources = undefined
    return Effect.andThen(lists?.stop ?? Effect.void, resources?.stop ?? Effect.void)
  }

  /** Asks for every remembered resource again, of a server that does not know of them. One that fails is tried on. */
  restore(): Effect.Effect<void> {
    const { core, era } = this.requester
    const restore = (uri: string) => {
      const ask = this.subscribe(uri)
      const isWanted = () => this.requester.era === era && core.known.subscriptions.includes(uri)
      return Effect.catch(ask, (error) => Effect.sync(() => keepAsking(core, { subject: uri, ask, isWanted }, error)))
    }
    const concurrency = era.name === "session" ? 8 : "unbounded"
    return Effect.atOnce(core.known.subscriptions, restore, concurrency)
  }
}
