import * as Effect from "effect/Effect"
import type { Refused } from "../../McpError.js"
import { Code, type Declined, errorOf, jsonIn, objectOr } from "../protocol/messages.js"
import { saysSessionIsGone } from "../protocol/quirks.js"
import { SingleFlight } from "../runtime/SingleFlight.js"
import type { Complaint } from "../connection/Attempt.js"
import type { Connection, Errand } from "../connection/Connection.js"

/** A 404 is how the specification says it. Servers also say it in words, under 200, 400 or 503. */
export const complaintIn = (status: number, { code, message }: Declined): Complaint | undefined => {
  const notFound = (status === 404 || status === 410) && code !== Code.methodNotFound && code !== Code.invalidParams
  return notFound || saysSessionIsGone(message) ? { status, words: `${code} ${message}` } : undefined
}

export const complaintOf = ({ body, headers, status }: Refused): Complaint | undefined => {
  // That is about the user's sign-in.
  if ([401, 403].includes(status) && "www-authenticate" in headers && !/not.?found/i.test(body)) return undefined
  const error = errorOf(objectOr(jsonIn(body)))
  return error ? complaintIn(status, error) : saysSessionIsGone(body) ? { status, words: body } : undefined
}

/** `refuses-all`: it is gone, and a harmless request got the very same refusal. `gone`: it got another. */
type Finding = "alive" | "gone" | "refuses-all"

/** Tests a complaint about the session with a harmless request, once for all the calls that have one. */
export class SessionCheck {
  private readonly flight: SingleFlight<void>
  /** The last session that was found to be gone, and how the server said so. */
  private gone: { readonly generation: number; readonly complaint: Complaint | undefined } | undefined

  constructor(private readonly connection: Connection) {
    this.flight = new SingleFlight(connection.core.lifetime)
  }

  test(complaint: Complaint, generation: number, errand: Errand): Effect.Effect<Finding> {
    const { core } = this.connection
    // A ping is let past the gate by some servers, since the specification allows one before the handshake.
    const method = core.known.server?.capabilities.tools ? "tools/list" : "ping"
    if (errand.request.method === method || errand.request.method === "ping") return Effect.succeed("refuses-all")
    const ask = Effect.suspend(() => {
      const onComplaint = (complaint: Complaint) => void (this.gone = { generation, complaint })
      return Effect.catchAll(
        Effect.asVoid(this.connection.sendFor(errand, method, {}, { recovery: "once", onComplaint })),
        (error) => Effect.sync(() => error._tag === "SessionLost" && (this.gone = { generation, complaint: undefined }))
      )
    })
    const isOpen = generation === core.known.generation && this.gone?.generation !== generation
    const asked = isOpen
      ? this.flight.join(errand.deadline, (whileAwaited) => whileAwaited(Effect.asVoid(ask)))
      : Effect.void
    return Effect.map(Effect.ignore(asked), () => {
      const { gone } = this
      if (gone?.generation !== generation) return generation === core.known.generation ? "alive" : "gone"
      return gone.complaint?.status === complaint.status && gone.complaint.words === complaint.words
        ? "refuses-all"
        : "gone"
    })
  }
}
