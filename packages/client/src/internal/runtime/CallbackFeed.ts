import * as Effect from "#compat/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "#compat/Fiber"
import type * as Runtime from "#compat/Runtime"
import { Feed } from "./Feed.js"
import type { Deadline, Expiry } from "./Deadline.js"
import type { Lifetime } from "./Lifetime.js"

export type Use<A> = (item: A) => Effect.Effect<unknown, unknown>

/** A caller's callback as an Effect that cannot fail, or nothing if it has already succeeded. */
export const invoke = <A>(use: Use<A>, item: A): Effect.Effect<unknown> | undefined => {
  let effect: Effect.Effect<unknown, unknown>
  try {
    effect = use(item) ?? Effect.void
  } catch (defect) {
    effect = Effect.die(defect)
  }
  if (Exit.isExit(effect) && effect._tag === "Success") return undefined
  return Effect.catchCause(effect, (cause) => Effect.logWarning("An MCP callback failed", cause))
}

/** A feed that hands its items to a callback, in order. It has a fiber only while the callback needs one. */
export class CallbackFeed<A> extends Feed<A> {
  private scheduled = false
  private fiber: Fiber.Fiber<void> | undefined
  /** Told of each item that is handed over, and with `true` when none is left. */
  private watcher: ((done: boolean) => void) | undefined

  constructor(
    private readonly lifetime: Lifetime,
    private readonly use: Use<A>,
    private readonly caller?: Runtime.FiberContext
  ) {
    super()
  }

  get idle(): boolean {
    return this.size === 0 && !this.fiber
  }

  /** Waits until the callback has had every item. Each one that it takes renews the deadline. */
  flush(deadline: Deadline): Effect.Effect<void, Expiry> {
    return deadline.wait<void>((resume) => {
      this.watcher = (done) => (done ? resume(Effect.void) : deadline.renew())
      this.run()
    })
  }

  /** Interrupts the callback, and gives the items that it never got. */
  abandon(): Array<A> {
    const left = this.clear().map(({ item }) => item)
    this.end()
    Fiber.interruptUnsafe(this.fiber)
    return left
  }

  /** A later turn lets the rest of a chunk arrive, and keeps the caller's code out of the wire's callback. */
  protected override signal(): void {
    if (this.scheduled || this.fiber || this.size === 0) return
    this.scheduled = true
    this.lifetime.soon(() => {
      this.scheduled = false
      this.run()
    })
  }

  private run(): void {
    const rest = this.fiber ? undefined : this.next()
    if (!rest) return void (this.fiber ?? this.watcher?.(true))
    const fiber = (this.fiber = this.lifetime.fork(rest, this.caller))
    fiber.addObserver(() => {
      this.fiber = undefined
      if (this.size === 0) this.watcher?.(true)
      else this.signal()
    })
  }

  /** Hands items over until the callback gives an Effect that has to be run, and gives that with all that follows. */
  private next(): Effect.Effect<void> | undefined {
    for (let entry = this.shift(); entry; entry = this.shift()) {
      this.watcher?.(false)
      const effect = invoke(this.use, entry.item)
      if (effect) return Effect.flatMap(effect, () => this.next() ?? Effect.void)
    }
    return undefined
  }
}
