import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Redacted from "effect/Redacted"
import type { BearerAuth, Credential } from "../../BearerAuth.js"
import { Authorization, type Refused, type RequestError, TooLarge, Url } from "../../McpError.js"
import { type Endpoint, isHeaderValue, parseHeaders, sameOrigin } from "../protocol/endpoint.js"
import { withDelivery } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { Delivery } from "../protocol/Delivery.js"
import { isLostSession } from "../protocol/quirks.js"
import { jsonIn } from "../protocol/messages.js"
import { deliveryOf, mayHideReply, retryAfter } from "../protocol/responses.js"
import { displayUrl } from "../protocol/text.js"
import type { RequestSigner, Verdict } from "../../RequestSigner.js"
import type { Core, HttpSide } from "../connection/Core.js"
import type * as Wire from "../../Wire.js"
import { AuthRecovery } from "./AuthRecovery.js"
import { Cookies } from "./cookies.js"
import type { Deadline } from "../runtime/Deadline.js"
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
  /** A 401 or 403 fails it. */
  readonly noSignIn?: boolean | undefined
}

/** One request on its way through redirects, challenges and polls. */
interface Trip {
  outgoing: Outgoing
  readonly deadline: Deadline
  token: Redacted.Redacted | undefined
  generation: number
  readonly delivery: Delivery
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
export class RequestPath implements HttpSide {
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
    private readonly core: Core,
    auth: BearerAuth | undefined,
    private readonly signer: RequestSigner | undefined
  ) {
    this.headers = { ...standardHeaders, ...(endpoint.basic && { authorization: endpoint.basic }), ...headers }
    this.recovery = auth && new AuthRecovery(auth, core)
    this.url = this.lastUrl = endpoint.url
  }

  /** The same way, with the same credentials, for another connection. */
  on(core: Core): RequestPath {
    const path = new RequestPath(this.wire, this.endpoint, this.headers, core, this.recovery?.auth, this.signer)
    path.cookies = this.cookies
    return path
  }

  /** Succeeds with a 2xx response whose body is yet to be read. */
  send(outgoing: Outgoing, deadline: Deadline, delivery = new Delivery()): Sent {
    const sent = this.attempt({
      outgoing,
      deadline,
      token: undefined,
      generation: 0,
      delivery,
      polling: false,
      redirects: 0,
      recoveries: 0,
      resends: 0
    })
    return Effect.mapError(sent, (error) => withDelivery(error, delivery.ofAttempt))
  }

  get recovers(): boolean {
    return this.recovery !== undefined
  }

  get account(): string | undefined {
    return this.recovery?.auth.account
  }

  get signs(): boolean {
    return this.signer !== undefined
  }

  secrets(added: Readonly<Record<string, string | undefined>> = {}): ReadonlyArray<string | undefined> {
    return [
      ...secretsOf({ headers: this.headers, url: this.url }),
      ...secretsOf({ headers: Either.getOrElse(parseHeaders(added), () => ({})), url: this.lastUrl }),
      this.lastToken,
      this.core.known.token
    ]
  }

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
    trip.deadline.setAtServer(false)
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
    return steps
  }

  private dispatch(trip: Trip, request: Wire.Request): Sent {
    const { deadline, delivery } = trip
    if (deadline.failure) return Effect.fail(deadline.failure)
    delivery.sent()
    deadline.setAtServer(true)
    return Effect.matchEffect(ResponseReader.open(this.wire, request, deadline), {
      onFailure: (error) => {
        if (error.delivery === "not-run") delivery.turnedAway()
        deadline.setAtServer(false)
        return Effect.fail(error)
      },
      onSuccess: (response) => {
        const { head } = response
        this.core.status.reached()
        if (head.cookies.length > 0) (this.cookies ??= new Cookies()).store(head.cookies, request.url)
        this.credentialChanges += head.cookies.length
        this.recovery?.auth.observe?.(head)
        if (head.status >= 300) {
          if (deliveryOf(head) === "not-run") delivery.turnedAway()
          deadline.setAtServer(false)
        }
        const verdict = this.signer?.judge?.(head, {
          request,
          polling: trip.polling,
          background: trip.outgoing.background === true,
          askPerson: (wait) =>
            this.core.lifetime.askPerson(
              Effect.zipRight(
                Effect.sync(() => deadline.setAtServer(false)),
                wait
              )
            )
        })
        if (!verdict) return this.accept(trip, request, response)
        return Effect.flatMap(deadline.guard(verdict), (verdict) => this.obey(verdict, trip, request, response))
      }
    })
  }

  private obey(verdict: Verdict, trip: Trip, request: Wire.Request, response: ResponseReader): Sent {
    const { lifetime } = this.core
    const { headers, status } = response.head
    if (verdict._tag === "SendAgain" && (status === 401 || status === 403) && ++trip.resends < limits.signedSends) {
      response.release(lifetime)
      return this.attempt(trip)
    }
    if (verdict._tag !== "Poll") return this.accept(trip, request, response)
    const { deadline } = trip
    trip.delivery.mayHaveRun()
    const url = sameOrigin(verdict.location, request.url)
    if (!url) {
      const message = `${displayUrl(request.url)} deferred its reply to another origin, which is not followed.`
      return Effect.fail(new Url({ message, delivery: "unknown" }))
    }
    response.release(lifetime)
    const { "content-type": _, ...kept } = trip.outgoing.headers
    trip.outgoing = { method: "GET", url, headers: kept, background: trip.outgoing.background }
    trip.polling = true
    trip.resends = trip.redirects = 0
    const pause = deadline.sleep(Math.max(100, retryAfter(headers, lifetime.now()) ?? 5_000))
    return Effect.flatMap(verdict.awaitsPerson ? deadline.pausing(pause) : pause, () => this.attempt(trip))
  }

  private accept(trip: Trip, request: Wire.Request, response: ResponseReader): Sent {
    const { head } = response
    const { status } = head
    if (status >= 200 && status < 300) return Effect.succeed(response)
    const keepsMethod = status === 307 || status === 308 || (request.method === "GET" && status > 300 && status < 304)
    const target = keepsMethod && head.headers.location && sameOrigin(head.headers.location, request.url)
    if (target) return this.redirect(trip, request, response, target)
    return Effect.flatMap(response.start(this.core.lifetime), (body) => {
      const isUnread = !response.whole && jsonIn(body) === undefined
      if (isUnread && request.method === "POST" && mayHideReply(head)) trip.delivery.mayHaveRun()
      return this.challenge(trip, request, head, refusal(request, head, body, trip.delivery.ofAttempt))
    })
  }

  private redirect(trip: Trip, request: Wire.Request, response: ResponseReader, url: URL): Sent {
    if (++trip.redirects > limits.redirects) {
      const message = `${displayUrl(request.url)} redirects in a loop, or past the limit of ${limits.redirects} times.`
      return Effect.fail(new TooLarge({ message, limit: limits.redirects, delivery: trip.delivery.ofAttempt }))
    }
    if (response.head.status === 308 && request.url === this.url) this.url = url
    response.release(this.core.lifetime)
    trip.outgoing = { ...trip.outgoing, url }
    return this.attempt(trip)
  }

  private challenge(trip: Trip, request: Wire.Request, { headers, status }: Wire.Head, refused: Refused): Sent {
    const { recovery } = this
    if (request.headers["mcp-session-id"] && isLostSession(refused)) {
      trip.delivery.turnedAway()
      return Effect.fail(refused)
    }
    const aboutTheToken = status === 401 || status === 403
    // The listener tries again by itself, and some gateways refuse every GET whatever its token.
    const allowed = trip.outgoing.background && request.method === "GET" ? 1 : limits.authRecoveries
    if (!recovery || !aboutTheToken || trip.outgoing.noSignIn || trip.recoveries >= allowed) return Effect.fail(refused)
    const recovered = recovery.recover(
      {
        status,
        headers,
        url: request.url,
        rejected: trip.token,
        attempt: ++trip.recoveries,
        background: trip.outgoing.background === true
      },
      trip.generation,
      trip.deadline
    )
    return Effect.flatMap(recovered, (again) => (again ? this.attempt(trip) : Effect.fail(refused)))
  }
}
