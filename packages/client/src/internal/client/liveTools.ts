import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as Subscribable from "effect/Subscribable"
import type { Body, CallError } from "../../McpError.js"
import { announcesChange, outdates } from "../protocol/freshness.js"
import { limits } from "../protocol/limits.js"
import { lists } from "../protocol/results.js"
import { excerpt } from "../protocol/text.js"
import type { Notification, Tool } from "../protocol/types.js"
import type { Session } from "../../Session.js"
import { Budget } from "../runtime/Budget.js"
import { fresh } from "./Cache.js"
import { unlimited } from "../runtime/Deadline.js"
import { encode } from "../protocol/errors.js"
import { streamEnded } from "../connection/resume.js"
import type { Subscriptions } from "./Subscriptions.js"

type Tools = ReadonlyArray<Tool>

/** A value whose readers each get the newest, so that a slow one holds nothing up and queues nothing. */
class Latest {
  private json: string | Body
  /** `false` when there will be no more. */
  private next = Deferred.unsafeMake<boolean>(FiberId.none)

  constructor(private tools: Tools) {
    this.json = encode({ tools })
  }

  set(tools: Tools): void {
    const json = encode({ tools })
    if (json === this.json) return
    const { next } = this
    this.json = json
    this.tools = tools
    this.next = Deferred.unsafeMake(FiberId.none)
    Deferred.unsafeDone(next, Exit.succeed(true))
  }

  end(): void {
    Deferred.unsafeDone(this.next, Exit.succeed(false))
  }

  view(): Subscribable.Subscribable<Tools> {
    const changes = Stream.unfoldEffect<Effect.Effect<boolean>, Tools, never, never>(Effect.succeed(true), (more) =>
      Effect.map(more, (changed) => (changed ? Option.some([this.tools, Deferred.await(this.next)]) : Option.none()))
    )
    return Subscribable.make({ get: Effect.sync(() => this.tools), changes })
  }
}

/** Lists again whenever `stale` opens. A failure leaves the last list standing, and is tried again. */
const keepCurrent = (session: Session, list: Effect.Effect<Tools, CallError>, stale: Effect.Latch, latest: Latest) =>
  Effect.gen(function* () {
    const { lifetime, settings } = session
    let budget = new Budget(settings.reconnect)
    let burst = { since: lifetime.now(), listings: 0 }
    for (;;) {
      yield* stale.await
      // A server may announce a change in answer to every listing.
      if (++burst.listings > limits.relistsPerSecond) yield* Effect.sleep(burst.since + 1_000 - lifetime.now())
      if (lifetime.now() - burst.since >= 1_000) burst = { since: lifetime.now(), listings: 1 }
      const listed = yield* Effect.either(list)
      if (Either.isRight(listed)) {
        latest.set(listed.right)
        budget = new Budget(settings.reconnect)
        continue
      }
      const error = listed.left
      if (budget.spent === 0) yield* Effect.logWarning(`The MCP tool list is out of date. ${excerpt(error.message)}`)
      const cause = error._tag === "RpcError" || error._tag === "InvalidResult" ? streamEnded(error.message) : error
      const delay = yield* budget.next(cause, lifetime.now())
      if (delay !== undefined) yield* Effect.zipRight(Effect.race(stale.await, Effect.sleep(delay)), stale.open)
    }
  })

/** It watches the notifications without being a subscriber, so it takes none from those who are. */
export const liveTools = (
  session: Session,
  subscriptions: Subscriptions,
  listTools: Effect.Effect<Tools, CallError>
): Effect.Effect<Subscribable.Subscribable<Tools>, CallError, Scope.Scope> =>
  Effect.gen(function* () {
    const { hub, lifetime } = session
    const stale = yield* Effect.makeLatch()
    const observer = (notification: Notification) => {
      if (announcesChange(notification) && outdates(notification, lists.tools)) stale.unsafeOpen()
    }
    yield* Effect.acquireRelease(
      Effect.sync(() => hub.observe(observer)),
      () => Effect.sync(() => hub.unobserve(observer))
    )
    yield* Effect.flatten(subscriptions.join())
    // Closed before asking, so that a change which races the answer leads to another listing.
    const list = Effect.zipRight(stale.close, fresh(listTools))
    const latest = new Latest(yield* list)
    const keeping = lifetime.run("The live tool list", unlimited, (deadline) =>
      deadline.guard(keepCurrent(session, list, stale, latest))
    )
    const fiber = yield* Effect.forkScoped(Effect.interruptible(Effect.ignore(keeping)))
    fiber.addObserver(() => latest.end())
    return latest.view()
  })
