import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as Stream from "effect/Stream"
import type { Listener } from "../../../Listener.js"
import { gap } from "../../protocol/messages.js"
import type { Notification } from "../../protocol/types.js"
import { type Deadline, type Expiry, within } from "../../runtime/Deadline.js"
import { CallbackFeed, invoke, type Use } from "../../runtime/CallbackFeed.js"
import { scopedStream } from "../../runtime/scopedStream.js"
import type { Core } from "../../connection/Core.js"
import type { Hub } from "../../listener/Hub.js"
import { Reception } from "../../session/Reception.js"
import { tieOf } from "../../session/Tie.js"

/** What the `Listener` gives, for the client's subscribers, its cache and its live lists. */
export class Notifications {
  readonly hub: Hub
  readonly subscribe: Listener["subscribe"]
  private readonly pump: Fiber.RuntimeFiber<void> | undefined
  private callback: { readonly drain: CallbackFeed<Notification>; readonly use: Use<Notification> } | undefined

  /** A Stream costs a fiber and more for each client. So where `subscribe` is untouched, the hub behind it is read. */
  constructor(
    private readonly core: Core,
    listener: Listener
  ) {
    const own = tieOf(listener)?.reception
    const { hub, subscribe } = own?.subscribe === listener.subscribe ? own : new Reception()
    this.hub = hub
    this.subscribe = subscribe
    if (hub === own?.hub) return
    const publish = (notification: Notification) => {
      const congestion = hub.publish(notification, 0)
      return congestion ? Effect.async<void>((resume) => congestion.onRoom(() => resume(Effect.void))) : Effect.void
    }
    this.pump = core.lifetime.fork(Stream.runForEach(scopedStream(listener.subscribe), publish))
  }

  callBack(use: Use<Notification>): void {
    this.callback = { use, drain: this.hub.attach(new CallbackFeed(this.core.lifetime, use)) }
  }

  /** Hands the callback what has arrived, for as long as closing may take, and then a gap for any that is left. */
  close(): Effect.Effect<void> {
    const { callback, core, hub, pump } = this
    const briefly = (use: (deadline: Deadline) => Effect.Effect<unknown, Expiry>, share: number) =>
      Effect.ignore(core.lifetime.run("onNotification", within(core.settings.closeTimeout * share), use, true))
    return Effect.gen(this, function* () {
      this.callback = undefined
      if (pump) {
        if (core.lifetime.closed) yield* briefly((deadline) => deadline.guard(Fiber.await(pump)), 0.25)
        pump.unsafeInterruptAsFork(FiberId.none)
        hub.end()
      }
      if (!callback) return
      const { drain, use } = callback
      hub.detach(drain)
      if (!drain.idle) yield* briefly((deadline) => drain.flush(deadline), 1)
      const dropped = drain.abandon()
      const told =
        dropped > 0 && invoke(use, gap("The client was closed before these were read.", { dropped, final: true }))
      if (told) yield* briefly((deadline) => deadline.guard(told), 0.25)
    })
  }
}
