import * as Effect from "effect/Effect"
import * as Fiber from "#compat/Fiber"
import type { Lifetime } from "#internal/runtime/Lifetime"
import type { Request } from "#internal/protocol/types"
import { limits } from "./limits.js"
import type { Relay } from "./Relay.js"

/** The calls that wait for a stateless host to come back with its answers, which it need never do. */
export class Parking {
  private readonly places = new Map<string, { readonly relay: Relay; readonly timer: Fiber.Fiber<void> }>()

  constructor(private readonly lifetime: Lifetime) {}

  /** Gives the `requestState` that gets it back. With no place left, the oldest call is cancelled. */
  park(relay: Relay): string {
    const [oldest] = this.places.keys()
    if (oldest && this.places.size >= limits.parkedCalls) this.remove(oldest)?.cancel()
    const state = crypto.randomUUID()
    const timer = this.lifetime.fork(Effect.map(Effect.sleep(limits.parkedFor), () => this.remove(state)?.cancel()))
    relay.parked = true
    this.places.set(state, { relay, timer })
    return state
  }

  /** A state is good once, and only for the call that it was given for. */
  claim(state: string, round: Request): Relay | undefined {
    return this.places.get(state)?.relay.isContinuedBy(round) ? this.remove(state) : undefined
  }

  clear(): void {
    for (const state of this.places.keys()) this.remove(state)?.cancel()
  }

  private remove(state: string): Relay | undefined {
    const place = this.places.get(state)
    this.places.delete(state)
    Fiber.interruptUnsafe(place?.timer)
    return place?.relay
  }
}
