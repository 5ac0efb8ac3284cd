/**
 * Streamable HTTP for one endpoint, operation by operation. These make one attempt each, apart from resuming a
 * stream and answering a challenge; the `ClientTransport` and `BridgePeer` that come with it also retry and renew.
 */
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Inspectable from "effect/Inspectable"
import * as Layer from "#compat/Layer"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { EnvelopeOptions } from "./internal/call/options.js"
import { silence } from "./internal/connection/Attempt.js"
import { provided } from "./internal/connection/compose.js"
import { purposes, readerOf } from "./internal/connection/purposes.js"
import { httpConnection, type HttpConnectionOptions, type SetupError } from "./internal/http/httpConnection.js"
import type { Connection } from "./internal/connection/Connection.js"
import {
  type HttpReply,
  type HttpResponse,
  type ListenOptions,
  type PostOptions,
  RawHttp
} from "./internal/http/raw/rawHttp.js"
import { listen, type Services, servicesOf } from "./internal/connection/services.js"
import {
  type MediaType,
  type MissingMediaType,
  type NoSessionYet,
  NotAMessage,
  type NotifyError,
  type RequestError,
  type TransportError
} from "./McpError.js"
import type { Endpoint } from "./internal/protocol/endpoint.js"
import { isObject, isRequest, parseJson } from "./internal/protocol/messages.js"
import type { Envelope, Notification, RequestId } from "./internal/protocol/types.js"
import { resume } from "./internal/stream/resume.js"
import * as ResumableStream from "./ResumableStream.js"
import type { Wire } from "./Wire.js"

export type { EnvelopeOptions, HttpReply, HttpResponse, ListenOptions, PostOptions, Services, SetupError }

export type Options = HttpConnectionOptions

type Events<E> = Stream.Stream<ResumableStream.ServerEvent, E>

export interface HttpTransport extends Inspectable.Inspectable {
  /** The options that it was made with. Printing the transport shows none of their secrets. */
  readonly config: Options
  readonly scheme: Endpoint["scheme"]
  /** The `ClientTransport`, `BridgePeer`, `Listener` and `Session` of this connection. */
  readonly services: Context.Context<Services>
  /** The session id, exactly as the server wrote it. */
  readonly sessionToken: Effect.Effect<Option.Option<string>>
  /** The session id if it is 16 hex digits. `sessionToken` works with every server. */
  readonly sessionId: Effect.Effect<Option.Option<string>>
  readonly nextRequestId: Effect.Effect<RequestId>
  /** Sent with every later request but `initialize`. */
  setProtocolVersion(version: string): Effect.Effect<void>
  readonly clearProtocolVersion: Effect.Effect<void>
  /** POSTs a body and reads the whole response. A stream has no end to wait for, so it is `MediaType`. */
  post(
    body: string,
    options?: PostOptions
  ): Effect.Effect<HttpResponse, RequestError | MediaType | MissingMediaType | NoSessionYet>
  /** POSTs a body and takes a response of either shape. */
  postStreaming(body: string, options?: PostOptions): Effect.Effect<HttpReply, RequestError | NoSessionYet, Scope.Scope>
  /** POSTs a message under its own id, and gives the reply, even one that declines it. A bare 202 gives none. */
  postEnvelope(envelope: Envelope, options?: EnvelopeOptions): Effect.Effect<Option.Option<Envelope>, TransportError>
  /** `postEnvelope`, with headers for this request alone. */
  postEnvelopeWith(
    envelope: Envelope,
    headers: Readonly<Record<string, string>>
  ): Effect.Effect<Option.Option<Envelope>, TransportError>
  /** POSTs a message that has no reply. */
  notifyEnvelope(envelope: Envelope, options?: EnvelopeOptions): Effect.Effect<void, NotifyError>
  /** `postEnvelope` for a message that is already JSON text, which is sent as it is. */
  send(body: string, options?: EnvelopeOptions): Effect.Effect<Option.Option<Envelope>, TransportError>
  /** Ends the session at the server. */
  readonly delete: Effect.Effect<HttpResponse, RequestError | NoSessionYet>
  /** The events of one GET, which does not reconnect. */
  openStream(options?: ResumableStream.OpenOptions): Events<ResumableStream.OpenError>
  /** The events of a GET that reconnects. */
  readonly resumable: ResumableStream.ResumableStream["open"]
  /** The events that answer a `subscriptions/listen` request, given as JSON text. */
  openListen(body: string, options?: ListenOptions): Events<RequestError | MediaType | MissingMediaType>
  /** Opens the listener, and reads it into the queue in the background until the server ends it. */
  readonly listen: Effect.Effect<void, TransportError | NoSessionYet>
  /** Opens the listener in the background, and keeps it open until the scope closes. */
  readonly spawnListener: Effect.Effect<void>
  /** Takes what the server has volunteered, mid-call or on the listener. */
  readonly takePending: Effect.Effect<ReadonlyArray<Notification>>
  /** Waits until `takePending` may have something. */
  readonly waitPending: Effect.Effect<void>
}

export const HttpTransport: Context.Service<HttpTransport, HttpTransport> = Context.Service(
  "effect-mcp-client/HttpTransport"
)

const exchange = (connection: Connection, envelope: unknown, options: EnvelopeOptions & { readonly body?: string }) => {
  const manner = { purpose: purposes.raw, body: options.body, reader: readerOf(options.onNotification) }
  if (!isObject(envelope)) {
    return Effect.fail(new NotAMessage({ message: "A message must be a JSON object.", delivery: "not-run" }))
  }
  return isRequest(envelope)
    ? Effect.map(
        connection.exchange(envelope, options, manner),
        Option.liftPredicate((reply: Envelope) => reply !== silence)
      )
    : Effect.as(connection.tell(envelope, options, manner), Option.none())
}

/** Opens no socket. It uses a `BearerAuth`, a `RequestSigner` and a `ServerRequestHandler` if they are provided. */
export const make = (config: Options): Effect.Effect<HttpTransport, SetupError, Wire | Scope.Scope> =>
  Effect.map(
    Effect.flatMap(provided, (given) => httpConnection(config, given)),
    ([opened, link]) => {
      const { connection, listener } = opened
      const { core } = connection
      const { session } = core
      const raw = new RawHttp(link, connection)
      const services = servicesOf(opened)
      const sessionToken = Effect.sync(() =>
        core.known.token === undefined ? Option.none() : Option.some(core.known.token)
      )
      const toJSON = () => ({ _id: "HttpTransport", url: link.place, hasSession: core.known.token !== undefined })
      return {
        config,
        scheme: link.path.endpoint.scheme,
        services,
        sessionToken,
        sessionId: Effect.map(
          sessionToken,
          Option.filter((token: string) => /^[\da-f]{16}$/i.test(token))
        ),
        nextRequestId: Effect.sync(() => core.nextRequestId()),
        setProtocolVersion: (version) =>
          Effect.sync(() => session.transition({ _tag: "Versioned", protocolVersion: version.trim() })),
        clearProtocolVersion: Effect.sync(() => session.transition({ _tag: "Versioned", protocolVersion: undefined })),
        post: (body, options = {}) => raw.post(body, options),
        postStreaming: (body, options = {}) => raw.postStreaming(body, options),
        postEnvelope: (envelope, options = {}) => exchange(connection, envelope, options),
        postEnvelopeWith: (envelope, headers) => exchange(connection, envelope, { headers }),
        notifyEnvelope: (envelope, options = {}) => connection.tell(envelope, options, { purpose: purposes.raw }),
        send: (body, options) => exchange(connection, parseJson(body), { ...options, body }),
        delete: raw.delete(),
        openStream: (options = {}) => raw.openStream(options),
        resumable: (options = {}) => raw.resumable(options),
        openListen: (body, options = {}) => raw.openListen(body, options),
        listen: listen(connection, false),
        spawnListener: Effect.asVoid(listener.start),
        takePending: listener.takePending,
        waitPending: listener.waitPending,
        toJSON,
        toString: () => JSON.stringify(toJSON(), null, 2),
        [Inspectable.NodeInspectSymbol]: toJSON
      }
    }
  )

export const layer = (
  config: Options
): Layer.Layer<HttpTransport | ResumableStream.ResumableStream | Services, SetupError, Wire> =>
  Layer.effectContext(
    Effect.map(make(config), (transport) =>
      transport.services.pipe(
        Context.add(HttpTransport, transport),
        Context.add(ResumableStream.ResumableStream, { resume, open: transport.resumable })
      )
    )
  )
