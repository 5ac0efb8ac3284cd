import * as Effect from "effect/Effect"
import type { CallError } from "../../McpError.js"
import { isGap } from "../protocol/messages.js"
import type { Notification, Request } from "../protocol/types.js"
import { type Answer, type Ends, patienceFor, type Reply, type Route } from "./Route.js"
import { everyChange, listsOffered } from "./translate.js"

/** Passes what a server volunteers to a session-era host. */
export const tellSessionHost = ({ host, session }: Ends, notification: Notification): void => {
  if (!isGap(notification)) return void host.tell(notification)
  const resourceSubscriptions = [...(session.subscriptions ?? [])]
  const heard = { ...listsOffered(session.server?.capabilities ?? {}), resourceSubscriptions }
  for (const change of everyChange(heard)) host.tell(change)
}

/** Both sides have sessions, so messages pass as they are. */
export class SessionToSession implements Route {
  constructor(private readonly ends: Ends) {}

  request(request: Request): Reply {
    return this.ends.peer.send(request, patienceFor(this.ends.session, request.method))
  }

  notify(notification: Notification): Effect.Effect<void, CallError> {
    const { listener, peer, session } = this.ends
    const sent = peer.notify(notification)
    const opens = notification.method === "notifications/initialized" && session.server
    return opens ? Effect.ensuring(sent, listener.start) : sent
  }

  hear(notification: Notification): void {
    tellSessionHost(this.ends, notification)
  }

  answer(request: Request): Answer {
    return this.ends.host.ask(request)
  }

  close(): void {}
}
