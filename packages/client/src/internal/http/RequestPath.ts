import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Redacted from "effect/Redacted"
import type { BearerAuth, Credential } from "../../BearerAuth.js"
import { Authorization, type Refused, type RequestError, TooLarge, Url } from "../../McpError.js"
import { type Endpoint, isHeaderValue, parseHeaders, sameOrigin } from "../protocol/endpoint.js"
import { limits } from "../protocol/limits.js"
import { deliveryOf, isLostSession, retryAfter } from "../protocol/responses.js"
import { displayUrl } from "../protocol/text.js"
import type { RequestSigner, Verdict } from "../../RequestSigner.js"
import type { Session } from "../../Session.js"
import type * as Wire from "../../Wire.js"
import { AuthRecovery } from "./AuthRecovery.js"
import { Cookies } from "./cookies.js"
import type { Deadline } from "../runtime/Deadline.js"
import { withDelivery } from "../protocol/errors.js"
import { ResponseReader } from "./ResponseReader.js"
import { inBrowser } from "../runtime/inBrowser.js"
import { refusal, secretsOf } from "./refusal.js"
import { version } from "../runtime/version.js"

export interface Outgoing {
  readonly method: Wire.Request["method"]
  /** Those of the protocol. They win over the configured ones. */
  readonly headers: Wire.Headers
  readonly body?: string | undefined
  /** The endpoint, unless given. */
  readonly url?: URL | undefined
  /** No caller waits for it. */
  readonly background?: boolean | undefined
}

/** One request on its way through redirects, challenges and polls. */
interface Trip {
  outgoing: Outgoing
  readonly deadline: Deadline
  token: Redacted.Redacted | undefined
  generation: number
  /** The server has taken the request, so whatever happens now says nothing of whether it ran. */
  taken: boolean
  polling: boolean
  redirects: number
  recoveries: number
  resends: number
}

type Sent = Effect.Effect<ResponseReader, RequestError>

/** A browser sets its own. By the Fetch standard, a server would have to allow ours in its CORS policy. */
const standardHeaders: Wire.Headers = inBrowser
  ? {}
  : { "user-agent": `effect-mcp-client/${version}`, "accept-encoding": "gzip, deflate, br" }

/** The way of every HTTP request: headers, cookies, token, signature, redirect, refusal. */
export class RequestPath {
  /** Counts each new token and each cookie set: after either, the server may take the client for someone else. */
  credentialChanges = 0
  private lastToken: string | undefined
  private readonly headers: Wire.Headers
  private readonly recovery: AuthRecovery | undefined
  private cookies: Cookies | undefined
  private url: URL
  /** A server of 2024 keeps its session id in the query of the URL that is posted to. */
  private lastUrl: URL

  constructor(
    private readonly wire: Wire.Wire,
    readonly endpoint: Endpoint,
    headers: Wire.Headers,
    private readonly session: Session,
    auth: BearerAuth | undefined,
    private readonly signer: RequestSigner | undefined
  ) {
    this.headers = { ...standardHeaders, ...(endpoint.basic && { authorization: endpoint.basic }), ...headers }
    this.recovery = auth && new AuthRecovery(auth, session)
    this.url = this.lastUrl = endpoint.url
  }

  /** Succeeds with a 2xx response whose body is yet to be read. */
  send(outgoing: Outgoing, deadline: Deadline): Sent {
    return this.attempt({
      outgoing,
      deadline,
      token: undefined,
      generation: 0,
      taken: deadline.delivery !== "not-run",
      polling: false,
      redirects: 0,
      recoveries: 0,
      resends: 0
    })
  }

  get signs(): boolean {
    return this.signer !== undefined
  }

  /** What requests carry at present that no error may, with the headers that one call added. */
  secrets(added: Readonly<Record<string, string | undefined>> = {}): ReadonlyArray<string | undefined> {
    return [
      ...secretsOf({ headers: this.headers, url: this.url }),
      ...secretsOf({ headers: Either.getOrElse(parseHeaders(added), () => ({})), url: this.lastUrl }),
      this.lastToken,
      this.session.token
    ]
  }

  /** Brings `credentialChanges` up to date without sending anything. */
  checkCredential(deadline: Deadline): Effect.Effect<void, RequestError> {
    const credential = this.recovery?.auth.credential({ method: "POST", url: this.url })
    return credential ? Effect.map(deadline.guard(credential), (now) => this.noteCredential(now)) : Effect.void
  }

  private noteCredential(credential: Credential | undefined): void {
    const token = credential && Redacted.value(credential.token)
    if (token !== this.lastToken) this.credentialChanges++
    this.lastToken = token
  }

  private attempt(trip: Trip): Sent {
    const { body, method, url = this.url } = trip.outgoing
    this.lastUrl = url
    const headers = Object.assign({}, this.headers, trip.outgoing.headers)
    const request = { method, url, headers, body, socket: this.endpoint.socket }
    if (!this.cookies && !this.recovery && !this.signer) return this.dispatch(trip, request)
    return Effect.flatMap(this.identify(trip, request, headers), () => this.dispatch(trip, request))
  }

  /** Adds cookies, the token and last the signature, which may cover them. */
  private identify(
    trip: Trip,
    request: Wire.Request,
    headers: Record<string, string>
  ): Effect.Effect<void, RequestError> {
    const { cookies, recovery, signer } = this
    const { deadline } = trip
    const add = (more: Wire.Headers) => Effect.map(parseHeaders(more), (valid) => void Object.assign(headers, valid))
    const present = (credential: Credential | undefined): Effect.Effect<void, RequestError> => {
      trip.token = credential?.token
      this.noteCredential(credential)
      if (!credential) return Effect.void
      headers.authorization = `${credential.scheme ?? "Bearer"} ${Redacted.value(credential.token)}`
      if (isHeaderValue(headers.authorization)) return credential.headers ? add(credential.headers) : Effect.void
      const message = "The token cannot go in a header: it holds a line break or another illegal character."
      return Effect.fail(new Authorization({ message, delivery: "not-run" }))
    }
    let steps: Effect.Effect<void, RequestError> = Effect.void
    if (cookies) {
      steps = Effect.map(deadline.guard(cookies.header(request.url)), (cookie) => {
        if (cookie) headers.cookie = headers.cookie ? `${headers.cookie}; ${cookie}` : cookie
      })
    }
    if (recovery) {
      trip.generation = recovery.generation
      steps = Effect.flatMap(steps, () => Effect.flatMap(deadline.guard(recovery.auth.credential(request)), present))
    }
    if (signer) {
      steps = Effect.flatMap(steps, () =>
        Effect.flatMap(deadline.guard(signer.sign(request)), (more) => add(more ?? {}))
      )
    }
    return Effect.mapError(steps, (error) => withDelivery(error, deadline.delivery))
  }

  private dispatch(trip: Trip, request: Wire.Request): Sent {
    const { deadline } = trip
    if (deadline.failure) return Effect.fail(deadline.failure)
    deadline.delivery = "unknown"
    return Effect.matchEffect(ResponseReader.open(this.wire, request, deadline), {
      onFailure: (error) => {
        if (!trip.taken) deadline.delivery = error.delivery
        return Effect.fail(withDelivery(error, deadline.delivery))
      },
      onSuccess: (exchange) => {
        const { head } = exchange
        this.session.reached = true
        if (head.cookies.length > 0) (this.cookies ??= new Cookies()).store(head.cookies, request.url)
        this.credentialChanges += head.cookies.length
        this.recovery?.auth.observe?.(head)
        if (head.status >= 300 && !trip.taken) deadline.delivery = deliveryOf(head)
        const verdict = this.signer?.judge?.(head, {
          request,
          polling: trip.polling,
          background: trip.outgoing.background === true,
          askPerson: (wait) => this.session.lifetime.askPerson(wait)
        })
        if (!verdict) return this.accept(trip, request, exchange)
        return Effect.matchEffect(deadline.guard(verdict), {
          onFailure: (error) => Effect.fail(withDelivery(error, deadline.delivery)),
          onSuccess: (verdict) => this.obey(verdict, trip, request, exchange)
        })
      }
    })
  }

  private obey(verdict: Verdict, trip: Trip, request: Wire.Request, exchange: ResponseReader): Sent {
    const { lifetime } = this.session
    const { headers, status } = exchange.head
    if (verdict._tag === "SendAgain" && (status === 401 || status === 403) && ++trip.resends < limits.signedSends) {
      exchange.release(lifetime)
      return this.attempt(trip)
    }
    if (verdict._tag !== "Poll") return this.accept(trip, request, exchange)
    const { deadline } = trip
    const url = sameOrigin(verdict.location, request.url)
    if (!url) {
      const message = `${displayUrl(request.url)} deferred its reply to another origin, which is not followed.`
      return Effect.fail(new Url({ message, delivery: "unknown" }))
    }
    exchange.release(lifetime)
    const { "content-type": _, ...kept } = trip.outgoing.headers
    trip.outgoing = { method: "GET", url, headers: kept, background: trip.outgoing.background }
    trip.taken = trip.polling = true
    trip.resends = trip.redirects = 0
    deadline.delivery = "unknown"
    const pause = deadline.sleep(Math.max(100, retryAfter(headers, lifetime.now()) ?? 5_000))
    return Effect.flatMap(verdict.awaitsPerson ? deadline.holding(pause) : pause, () => this.attempt(trip))
  }

  private accept(trip: Trip, request: Wire.Request, exchange: ResponseReader): Sent {
    const { head } = exchange
    const { status } = head
    if (status >= 200 && status < 300) return Effect.succeed(exchange)
    const keepsMethod = status === 307 || status === 308 || (request.method === "GET" && status > 300 && status < 304)
    const target = keepsMethod && head.headers.location && sameOrigin(head.headers.location, request.url)
    if (target) return this.redirect(trip, request, exchange, target)
    return Effect.flatMap(exchange.start(this.session.lifetime), (body) =>
      this.challenge(trip, request, head, refusal(request, head, body, trip.deadline.delivery))
    )
  }

  private redirect(trip: Trip, request: Wire.Request, exchange: ResponseReader, url: URL): Sent {
    if (++trip.redirects > limits.redirects) {
      const message = `${displayUrl(request.url)} redirects in a loop, or past the limit of ${limits.redirects} times.`
      return Effect.fail(new TooLarge({ message, limit: limits.redirects, delivery: trip.deadline.delivery }))
    }
    if (exchange.head.status === 308 && request.url === this.url) this.url = url
    exchange.release(this.session.lifetime)
    trip.outgoing = { ...trip.outgoing, url }
    return this.attempt(trip)
  }

  private challenge(trip: Trip, request: Wire.Request, { headers, status }: Wire.Head, refused: Refused): Sent {
    const { recovery } = this
    if (request.headers["mcp-session-id"] && isLostSession(refused)) {
      if (!trip.taken) trip.deadline.delivery = "not-run"
      return Effect.fail(withDelivery(refused, trip.deadline.delivery))
    }
    const aboutTheToken = status === 401 || status === 403
    // The listener tries again by itself, and some gateways refuse every GET whatever its token.
    const allowed = trip.outgoing.background && request.method === "GET" ? 1 : limits.authRecoveries
    if (!recovery || !aboutTheToken || trip.recoveries >= allowed) return Effect.fail(refused)
    const recovered = recovery.recover(
      {
        status,
        headers,
        url: request.url,
        rejected: trip.token,
        attempt: ++trip.recoveries,
        background: trip.outgoing.background === true,
        askPerson: (wait) => this.session.lifetime.askPerson(wait)
      },
      trip.generation,
      trip.deadline
    )
    return Effect.flatMap(recovered, (again) => (again ? this.attempt(trip) : Effect.fail(refused)))
  }
}
