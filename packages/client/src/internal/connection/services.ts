/** The public services that every transport provides, as views of its `Connection`. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { BridgePeer } from "../../BridgePeer.js"
import { ClientTransport } from "../../ClientTransport.js"
import { Listener } from "../../Listener.js"
import { Session } from "../../Session.js"
import { Call } from "../call/Call.js"
import { noSessionYet } from "../protocol/errors.js"
import { excerpt } from "../protocol/values/text.js"
import { behind, type Opened } from "./compose.js"
import type { Connection } from "./Connection.js"
import { purposes, readerOf } from "./purposes.js"

export type Services = ClientTransport | BridgePeer | Listener | Session

export const listen = ({ core, sessionListener }: Connection, reopens: boolean): BridgePeer["listen"] =>
  Effect.suspend((): BridgePeer["listen"] =>
    core.known.token === undefined && !core.known.server ? noSessionYet() : sessionListener.start(reopens)
  )

export const servicesOf = (opened: Opened): Context.Context<Services> => {
  const { connection, listener } = opened
  const { core } = connection
  const purpose = purposes.call
  const transport: ClientTransport = {
    send: (method, params, options) =>
      Call.run(core, method, options, (call) =>
        connection.send(call, method, params, { purpose, reader: readerOf(options?.onNotification) })
      ),
    notify: (method, params) =>
      Call.run(core, excerpt(method, 60), {}, (call) => connection.notify(call, method, params))
  }
  const peer: BridgePeer = {
    send: (request, options = {}) =>
      Effect.suspend(() => {
        core.shareIds()
        return connection.exchange(request, options, { purpose, reader: readerOf(options.onNotification) })
      }),
    notify: (envelope) => connection.tell(envelope, {}),
    listen: listen(connection, true),
    takePending: listener.takePending,
    waitPending: listener.waitPending,
    close: connection.close()
  }
  for (const service of [transport, peer, listener, core.session]) behind.set(service, opened)
  return Context.make(ClientTransport, transport).pipe(
    Context.add(BridgePeer, peer),
    Context.add(Listener, listener),
    Context.add(Session, core.session)
  )
}
