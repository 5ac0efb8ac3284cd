/** What belonged to a user ends with their sign-in. The client stays open, and its next call is whoever signs in then. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { Authorization } from "../../McpError.js"
import type { Connection } from "../connection/Connection.js"
import { limits } from "../protocol/limits.js"
import { within } from "../runtime/Deadline.js"
import { owned } from "../runtime/owned.js"
import { loseSession } from "../session/lose.js"
import type { HttpLink } from "./HttpLink.js"

const endUser = (link: HttpLink, { core, dispatcher, driver, owner, sessionListener }: Connection): void => {
  const { hub, known, lifetime, session } = core
  if (known.token !== undefined && !known.lost) {
    lifetime.fork(
      Effect.ignore(
        lifetime.run("Ending the session", within(limits.asideTimeout), (own) => link.deleteAsBefore(own), true)
      )
    )
  }
  loseSession(session, known.generation)
  for (const uri of known.subscriptions) session.transition({ _tag: "Unsubscribed", uri })
  owner.userEnded?.()
  sessionListener.suspend()
  const message = "The user has signed out, or another has signed in."
  dispatcher.failSent(new Authorization({ message, code: "sign_in_required", delivery: "unknown" }))
  dispatcher.abandonAnswers()
  lifetime.fork(driver.hangUp)
  link.path.credentials.forget()
  hub.takeParked()
  hub.lose({ _tag: "SignedOut" })
}

export const endingWithSignIn = (
  link: HttpLink,
  connection: Connection
): Effect.Effect<unknown, never, Scope.Scope> => {
  const { signIns } = link.path.credentials
  return signIns ? owned(() => signIns.start(() => endUser(link, connection)), Effect.sync) : Effect.void
}
