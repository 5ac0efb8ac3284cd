import * as Effect from "effect/Effect"
import type { Session } from "../../Session.js"
import type { SignOfLoss } from "../protocol/quirks.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import { SingleFlight } from "../runtime/SingleFlight.js"

/** `refuses-all`: it is gone, and a harmless request got the very same refusal. `gone`: it got another. */
export type Finding = "alive" | "gone" | "refuses-all"

/** A request that has met a sign of loss. */
export interface Suspicion {
  readonly sign: SignOfLoss
  readonly method: string
  readonly generation: number
  readonly deadline: Deadline
  /** Sends a harmless request on its behalf. Gives the sign that this met, or `lost` if there is no doubt. */
  ask(method: string): Effect.Effect<SignOfLoss | "lost" | undefined>
}

/** Finds out whether the session is really gone, once for all the calls that suspect it. */
export class SessionCheck {
  private readonly flight: SingleFlight<void>
  /** The last session that was found to be gone, and how the server said so. */
  private gone: { readonly generation: number; readonly sign: SignOfLoss | "lost" } | undefined

  constructor(
    private readonly session: Session,
    lifetime: Lifetime
  ) {
    this.flight = new SingleFlight(lifetime)
  }

  test({ ask, deadline, generation, method, sign }: Suspicion): Effect.Effect<Finding> {
    const { session } = this
    // A ping is let past the gate by some servers, since the specification allows one before the handshake.
    const harmless = session.known().server?.capabilities.tools ? "tools/list" : "ping"
    if (method === harmless || method === "ping") return Effect.succeed("refuses-all")
    const asking = Effect.suspend(() =>
      Effect.map(ask(harmless), (met) => void (met && (this.gone = { generation, sign: met })))
    )
    const isOpen = generation === session.known().generation && this.gone?.generation !== generation
    const asked = isOpen ? this.flight.join(deadline, (whileAwaited) => whileAwaited(asking)) : Effect.void
    return Effect.map(Effect.ignore(asked), () => {
      const { gone } = this
      if (gone?.generation !== generation) return generation === session.known().generation ? "alive" : "gone"
      return gone.sign !== "lost" && gone.sign.status === sign.status && gone.sign.words === sign.words
        ? "refuses-all"
        : "gone"
    })
  }
}
