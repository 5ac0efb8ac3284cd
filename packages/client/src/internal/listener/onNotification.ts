import * as Effect from "#compat/Effect"
import { CallbackFeed, invoke, type Use } from "../runtime/CallbackFeed.js"
import { type Deadline, type Expiry, within } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import { gapFor } from "./gaps.js"
import type { Hub } from "./Hub.js"

/** The `onNotification` of a client or of a group, as a subscriber. */
export class NotificationCallback<A> {
  private readonly feed: CallbackFeed<A>

  constructor(
    private readonly hub: Hub<A>,
    private readonly lifetime: Lifetime,
    private readonly use: Use<A>
  ) {
    this.feed = hub.attach(new CallbackFeed(lifetime, use))
  }

  /** Hands over what has arrived, for as long as closing may take, and then a gap for any that is left. */
  close(closeTimeout: number): Effect.Effect<void> {
    const { feed, hub, lifetime, use } = this
    const briefly = (millis: number, wait: (deadline: Deadline) => Effect.Effect<unknown, Expiry>) =>
      Effect.ignore(lifetime.run("onNotification", within(millis), wait, true))
    return Effect.gen(function* () {
      hub.detach(feed)
      if (!feed.idle) yield* briefly(closeTimeout, (deadline) => feed.flush(deadline))
      const unread = new Map<string, number>()
      for (const origin of feed.abandon().map(hub.origins.of)) unread.set(origin, (unread.get(origin) ?? 0) + 1)
      const told = [...unread].flatMap(
        ([origin, dropped]) => invoke(use, hub.origins.mark(gapFor({ _tag: "ClosedUnread", dropped }), origin)) ?? []
      )
      if (told.length > 0) yield* briefly(closeTimeout / 4, (deadline) => deadline.guard(Effect.all(told)))
    })
  }
}
