import { SessionLost } from "../../McpError.js"
import type { Session } from "../../Session.js"

/**
 * The one way in which a session is lost. Calls then wait for `SessionRenewal`, which ends what belonged to the old
 * session and announces the gap. Word of a generation that has been replaced changes nothing.
 */
export const loseSession = (session: Session, generation: number): void =>
  session.transition({ _tag: "Lost", generation })

export const sessionLost = (message: string, delivery: SessionLost["delivery"] = "not-run"): SessionLost =>
  new SessionLost({ message, delivery })
