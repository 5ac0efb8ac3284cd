/** Signs each attempt of each request, and judges what comes back. */
import * as Context from "#compat/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Challenge } from "./BearerAuth.js"
import type { Authorization } from "./McpError.js"
import type * as Wire from "./Wire.js"

export type Verdict = Data.TaggedEnum<{
  /** This response is the reply. */
  Accept: object
  /** Sign and send again. Heeded only for a 401 or 403, since after anything else the request may have run. */
  SendAgain: object
  /** The reply is deferred: GET `location`, on the same origin, after `Retry-After`. The body is not sent again. */
  Poll: {
    readonly location: string
    /** A person has to act first, so the deadline stands still. */
    readonly awaitsPerson: boolean
  }
}>

export const Verdict: Data.TaggedEnum.Constructor<Verdict> = Data.taggedEnum<Verdict>()

export interface Attempt extends Pick<Challenge, "askPerson" | "background"> {
  /** As it was sent, with its signature. */
  readonly request: Wire.Request
  /** It is a poll that an earlier verdict asked for. */
  readonly polling: boolean
}

export interface RequestSigner {
  /**
   * Sees the request as it will be sent, and gives the headers to add. If it is sent again, redirected or a poll,
   * `previous` is the `request` that `judge` saw last.
   */
  sign(request: Wire.Request, previous?: Wire.Request): Effect.Effect<Wire.Headers, Authorization>
  /** Without it, every response is accepted. */
  judge?(response: Wire.Head, attempt: Attempt): Effect.Effect<Verdict, Authorization>
  /** Which servers it signs for. Without it, one from the context signs only for the first origin that it is used for. */
  serves?(origin: string): boolean
}

export const RequestSigner: Context.Service<RequestSigner, RequestSigner> = Context.Service(
  "effect-mcp-client/RequestSigner"
)

export const layer = (signer: RequestSigner): Layer.Layer<RequestSigner> => Layer.succeed(RequestSigner, signer)
