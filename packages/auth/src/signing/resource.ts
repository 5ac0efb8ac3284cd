/** The agent's dealings with one resource: what it signs with, and its verdict on each response. */
import { Authorization } from "effect-mcp-client/McpError"
import { type Attempt, type RequestSigner, Verdict } from "effect-mcp-client/RequestSigner"
import type * as Wire from "effect-mcp-client/Wire"
import * as Effect from "effect/Effect"
import { failure } from "../internal/failure.js"
import { keepWaiting, newWait, nextPoll, type OnInteraction, pendingUrl, type Person, type Wait } from "./deferred.js"
import type { Grants, TokenRequirement } from "./grants.js"
import * as Headers from "./headers.js"
import type { Identity } from "./identity.js"
import { isComponent } from "./signature.js"

export interface Options {
  readonly identity: Identity
  readonly grants: Grants
  readonly onInteraction: OnInteraction | undefined
}

interface Pending extends Wait {
  /** How often a new token has been tried at the pending URL. */
  readonly mends: number
}

const who = "The server"

/** As many as a request gets between its four sends. */
const maxMends = 3
/** A caller who gives up leaves its entry behind, so the oldest go. */
const maxPending = 1024
const maxComponents = 32

const asksForToken = (requirement: Headers.Requirement | undefined): requirement is TokenRequirement =>
  requirement?.kind.endsWith("-token") === true

export const makeResource = ({ grants, identity, onInteraction }: Options): Required<Omit<RequestSigner, "serves">> => {
  let accessToken: string | undefined
  let alsoCover: ReadonlyArray<string> = []
  const pendings = new Map<string, Pending>()

  const authorization = () => accessToken && `AAuth ${accessToken}`

  /** Says whether the next signature will cover something that the refused one did not. */
  const cover = (required: ReadonlyArray<string>, { headers }: Wire.Request): boolean => {
    const possible = required.filter((name) => isComponent(name) && (name.startsWith("@") || name in headers))
    alsoCover = [...new Set([...possible, ...alsoCover])].slice(0, maxComponents)
    return possible.some((name) => !headers["signature-input"]?.includes(`"${name}"`))
  }

  /** After a 401. Says whether another try would differ. */
  const mend = (response: Wire.Head, request: Wire.Request, person: Person): Effect.Effect<boolean, Authorization> =>
    Effect.gen(function* () {
      const jwt = Headers.presentedIn(request.headers) ?? ""
      const requirement = Headers.requirementOf(response.headers)
      const rejection = Headers.signatureErrorOf(response.headers)
      const replaced = Headers.blamesToken(rejection) && (yield* grants.discard(jwt))
      const widened = cover(rejection?.required ?? [], request)
      const satisfied = asksForToken(requirement) && (yield* grants.satisfy(requirement, jwt, person))
      if (replaced || widened || satisfied) return true
      if (rejection) return yield* failure(`${who} ${Headers.describeRejection(rejection)}`, rejection.code)
      if (requirement?.kind === "unmeetable") return yield* failure(`${who} ${requirement.reason}`)
      // What is left to blame is the access token. Without it, the resource starts over.
      const sent = request.headers["authorization"]
      if (sent === authorization()) accessToken = undefined
      return accessToken !== undefined || sent?.startsWith("AAuth ") === true
    })

  const remember = (url: URL, pending: Pending) => {
    pendings.set(url.href, pending)
    const [oldest = ""] = pendings.keys()
    if (pendings.size > maxPending) pendings.delete(oldest)
  }

  const poll = (url: URL, pending: Pending): Verdict => {
    remember(url, pending)
    return Verdict.Poll({ location: url.href, awaitsPerson: pending.awaitsPerson })
  }

  const judge = (response: Wire.Head, { askPerson, background, polling, request }: Attempt) =>
    Effect.gen(function* () {
      const person: Person = { askPerson, background, onInteraction }
      const pending = pendings.get(request.url.href) ?? { ...newWait, mends: 0 }
      pendings.delete(request.url.href)

      if (response.status === 401) {
        if (!(yield* mend(response, request, person))) return Verdict.Accept()
        // While polling, it is the poll that is sent again.
        if (polling) remember(request.url, pending)
        return Verdict.SendAgain()
      }

      const location = nextPoll(response, request.url, polling)
      if (location === undefined) return Verdict.Accept()
      const url = yield* pendingUrl(who, location, request.url)
      const requirement = Headers.requirementOf(response.headers)
      if (asksForToken(requirement)) {
        if (pending.mends >= maxMends)
          return yield* failure(`${who} still requires a token after ${maxMends} were tried`)
        const mended = yield* grants.satisfy(requirement, Headers.presentedIn(request.headers) ?? "", person)
        return poll(url, { ...pending, mends: pending.mends + Number(mended) })
      }
      const wait = yield* keepWaiting(who, pending, { status: response.status, requirement }, person)
      const pause = Effect.sleep(wait.slowdown)
      if (wait.slowdown > 0) yield* wait.awaitsPerson ? askPerson(pause) : pause
      return poll(url, { ...pending, ...wait })
    })

  return {
    sign: (request) =>
      Effect.gen(function* () {
        const jwt = yield* grants.current
        const access = authorization()
        const added = {
          ...(access && { authorization: access }),
          ...(onInteraction && { "aauth-capabilities": "interaction" })
        }
        const whole = { ...request, headers: { ...request.headers, ...added } }
        return { ...added, ...(yield* identity.sign(whole, jwt, alsoCover)) }
      }),

    judge: (response, attempt) =>
      Effect.suspend(() => {
        accessToken = Headers.accessTokenOf(response.headers) ?? accessToken
        const delivery = response.status === 401 && !attempt.polling ? "not-run" : "unknown"
        return Effect.mapError(
          judge(response, attempt),
          ({ code, message }) => new Authorization({ code, message, delivery })
        )
      })
  }
}
