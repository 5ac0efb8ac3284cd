import * as Effect from "effect/Effect"
import type { Session } from "../../Session.js"
import { after, nothingKnown, savedFrom, type State } from "./SessionState.js"
import { type Tie, tied } from "./Tie.js"

/** Its members are its own, so that it can be spread. All share one getter, or each would become a hash table. */
class SessionStore implements Session {
  static readonly #state: PropertyDescriptor = {
    enumerable: true,
    get(this: Session) {
      return this.known().state
    }
  }

  declare readonly state: State
  #known = nothingKnown
  readonly #tie: Tie

  constructor(tie: Tie) {
    this.#tie = tie
    Object.defineProperty(this, "state", SessionStore.#state)
  }

  readonly known: Session["known"] = () => this.#known
  readonly transition: Session["transition"] = (transition) => void (this.#known = after(this.#known, transition))
  readonly save: Session["save"] = () => Effect.suspend(() => savedFrom(this.#known))
  readonly detach: Session["detach"] = () =>
    Effect.tap(this.save(), () => (this.#tie.core?.session ?? this).transition({ _tag: "Detached" }))
}

/** The `Session` service: what is known, in memory. */
export const sessionOf = (tie: Tie): Session => tied(new SessionStore(tie), tie)
