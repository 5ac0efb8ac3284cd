import * as Effect from "#compat/Effect"
import * as Fiber from "#compat/Fiber"
import * as Stream from "#compat/Stream"
import type { Opened } from "../../connection/compose.js"
import type { Core } from "../../connection/Core.js"
import { passesOn } from "../../listener/attachable.js"
import { Hub, oneOrigin } from "../../listener/Hub.js"
import { NotificationCallback } from "../../listener/onNotification.js"
import type { Notification } from "../../protocol/types.js"
import { weightOf } from "../../protocol/values/weight.js"
import type { Use } from "../../runtime/CallbackFeed.js"
import { within } from "../../runtime/Deadline.js"
import { roomIn } from "../../runtime/Feed.js"

/** What the `Listener` gives, for a client's subscribers, its cache and its live lists, or for a bridge. */
export class Notifications {
  readonly hub: Hub
  private readonly core: Pick<Core, "lifetime" | "settings">
  private readonly pump: Fiber.Fiber<void> | undefined
  private callback: NotificationCallback<Notification> | undefined

  /** A Stream costs a fiber and more for each client. So where the listener changes nothing, the connection's hub is read. */
  constructor({ connection: { core }, listener, source }: Opened) {
    const isDirect = listener.subscribe === source.subscribe || passesOn(listener)
    const hub = (this.hub = isDirect ? core.hub : new Hub(oneOrigin))
    this.core = core
    if (isDirect) return
    const publish = (notification: Notification) => roomIn(hub.publish(notification, weightOf(notification)))
    this.pump = core.lifetime.fork(Stream.runForEach(Stream.unwrap(listener.subscribe), publish))
  }

  callBack(use: Use<Notification>): void {
    this.callback = new NotificationCallback(this.hub, this.core.lifetime, use)
  }

  /** Hands on what has arrived, for as long as closing may take. */
  close(): Effect.Effect<void> {
    const { callback, hub, pump } = this
    const { lifetime, settings } = this.core
    return Effect.gen({ self: this }, function* () {
      this.callback = undefined
      if (pump) {
        const rest = lifetime.run(
          "The listener",
          within(settings.closeTimeout / 4),
          (own) => own.guard(Fiber.await(pump)),
          true
        )
        if (lifetime.closed) yield* Effect.ignore(rest)
        Fiber.interruptUnsafe(pump)
        hub.end()
      }
      if (callback) yield* callback.close(settings.closeTimeout)
    })
  }
}
