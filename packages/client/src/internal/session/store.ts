import * as Effect from "effect/Effect"
import type { Session } from "../../Session.js"
import { after, nothingKnown, savedFrom } from "./SessionState.js"
import { type Tie, tied } from "./Tie.js"

/** The `Session` service: what is known, in memory. */
export const sessionOf = (tie: Tie): Session => {
  let known = nothingKnown
  const session: Session = {
    known: () => known,
    transition: (transition) => void (known = after(known, transition)),
    get state() {
      return known.state
    },
    save: () => Effect.suspend(() => savedFrom(known)),
    detach: () => Effect.tap(session.save(), () => (tie.core?.session ?? session).transition({ _tag: "Detached" }))
  }
  return tied(session, tie)
}
