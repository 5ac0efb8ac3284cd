/** What one connection knows: the session that the server issued, the revision agreed, and how things stand. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { NotificationHub } from "./internal/session/NotificationHub.js"
import { Lifetime } from "./internal/runtime/Lifetime.js"
import { owned } from "./internal/runtime/owned.js"
import type { RequestPath } from "./internal/http/RequestPath.js"
import { parseSettings, type Settings, type TransportOptions } from "./internal/runtime/settings.js"
import { type State, Status } from "./internal/session/Status.js"
import { type InvalidOption, NoSessionYet, Unsupported } from "./McpError.js"
import { describeServer } from "./internal/protocol/revisions.js"
import type { JsonObject, LogLevel, RequestId, SavedSession, ServerDescription } from "./internal/protocol/types.js"
import type { ServerRequestHandler } from "./ServerRequestHandler.js"

export type { State }

class SessionState {
  /** @internal */
  readonly status = new Status()
  /** @internal */
  readonly hub = new NotificationHub()
  /** @internal */
  handler: ServerRequestHandler | undefined
  /** @internal The params of `initialize`, to say again when the session is lost. */
  handshake: JsonObject | undefined
  /** @internal */
  subscriptions: Set<string> | undefined
  /** @internal */
  logLevel: LogLevel | undefined
  /** @internal Counts lost sessions. A cursor, or a server's request, belongs to one generation. */
  generation = 0
  /** @internal A new handshake is due. */
  lost = false
  /** @internal The server has answered something. */
  reached = false
  /** @internal Closing leaves the session open at the server. */
  kept = false
  /** @internal Set by the one transport whose sessions outlive a connection, and whose headers route. */
  origin: string | undefined
  /** @internal Set by both HTTP transports. */
  http: RequestPath | undefined
  /** @internal */
  tracesContent = false
  /** @internal The session id, exactly as the server wrote it. */
  token: string | undefined
  /** @internal Sent as `MCP-Protocol-Version`. */
  protocolVersion: string | undefined
  /** @internal Known once the handshake, or discovery, is done. */
  server: ServerDescription | undefined

  private requests = 0
  private idPrefix: string | undefined

  /** @internal */
  readonly lifetime: Lifetime
  /** @internal */
  readonly settings: Settings

  /** @internal */
  constructor(lifetime: Lifetime, settings: Settings) {
    this.lifetime = lifetime
    this.settings = settings
  }

  get state(): State {
    return this.status.current
  }

  /** @internal */
  nextRequestId(): RequestId {
    return this.idPrefix === undefined ? ++this.requests : `${this.idPrefix}-${++this.requests}`
  }

  /** @internal From now on, ids cannot clash with those of another process or of a bridged host. */
  shareIds(): void {
    this.idPrefix ??= crypto.getRandomValues(new Uint32Array(2)).reduce((text, n) => text + n.toString(36), "")
  }

  /** @internal */
  attach(saved: string | SavedSession): void {
    this.shareIds()
    if (typeof saved === "string") return void (this.token = saved)
    this.token = saved.sessionId
    this.protocolVersion = saved.protocolVersion
    this.server = describeServer(saved.protocolVersion, { ...saved })
    this.subscriptions = new Set(saved.subscriptions)
    this.logLevel = saved.logLevel
  }

  /** @internal Says that the session of `generation` is gone, unless that is old news. */
  lose(generation: number): void {
    if (generation !== this.generation || this.handshake === undefined) return
    this.generation++
    this.lost = true
  }

  /** The session as JSON, for the `session` option of a later client. */
  save(): Effect.Effect<SavedSession, NoSessionYet | Unsupported> {
    return Effect.suspend((): Effect.Effect<SavedSession, NoSessionYet | Unsupported> => {
      const { logLevel, origin, server, token } = this
      if (!server) return new NoSessionYet({ message: "There is no session to save yet.", delivery: "not-run" })
      if (origin === undefined) {
        const message = "On this transport a session ends with its connection, so it cannot be saved."
        return new Unsupported({ message, delivery: "not-run" })
      }
      const { capabilities, info: serverInfo, instructions, protocolVersion } = server
      const subscriptions = [...(this.subscriptions ?? [])]
      return Effect.succeed({
        version: 1,
        origin,
        sessionId: token,
        protocolVersion,
        capabilities,
        serverInfo,
        instructions,
        subscriptions,
        logLevel
      })
    })
  }

  /** Saves the session, and has closing leave it open at the server. */
  detach(): Effect.Effect<SavedSession, NoSessionYet | Unsupported> {
    return Effect.tap(this.save(), () => void (this.kept = true))
  }
}

/** Only a transport, or `make`, can make one. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- A user's declarations cannot name an alias of the class.
export interface Session extends SessionState {}

export const Session: Context.Tag<Session, Session> = Context.GenericTag("effect-mcp-client/Session")

const end = ({ hub, lifetime, status }: Session): Effect.Effect<void> => {
  status.close()
  hub.end()
  return lifetime.end()
}

/** Every transport makes and provides its own. Make one yourself only to go with a transport of your own. */
export const make = (options: TransportOptions = {}): Effect.Effect<Session, InvalidOption, Scope.Scope> =>
  Effect.flatMap(Effect.all([parseSettings(options), Effect.runtime(), Effect.clock]), ([settings, runtime, clock]) =>
    owned(() => new SessionState(new Lifetime(runtime, clock), settings), end)
  )

export const layer = (options?: TransportOptions): Layer.Layer<Session, InvalidOption> =>
  Layer.scoped(Session, make(options))
