/** Requests to those who issue tokens, sent over the client's `Wire` within bounds of size and time. */
import * as Effect from "#compat/Effect"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import * as Result from "#compat/Result"
import * as Schema from "#compat/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import * as Wire from "effect-mcp-client/Wire"
import { isWholeJson } from "#internal/protocol/messages"
import { failure, shown } from "./failure.js"

const maxBytes = 1024 * 1024
const patience = "30 seconds"

export interface Reply {
  readonly status: number
  readonly headers: Wire.Headers
  readonly text: string
}

/** The code of a failure that says nothing of the credentials, and may pass. */
export const unavailable = "temporarily_unavailable"

export const unsafeAddress = "unsafe_address"

export const isOutage = (status: number): boolean => status >= 500 || status === 429 || status === 408

/** One exchange; no redirect is followed. With `headOnly`, the body is not waited for. */
export const send = (wire: Wire.Wire, request: Wire.Request, headOnly = false): Effect.Effect<Reply, Authorization> => {
  const failed = (why: string) => failure(`The request to ${shown(request.url)} failed: ${why}`, unavailable)
  const barred = () =>
    failure(
      `Will not use ${shown(request.url)} for OAuth: its name resolves to an address that is more private than the ` +
        "server that named it (`unsafeAllowPrivateAddresses` lets it, and so does naming the `issuer` at that origin)",
      unsafeAddress
    )
  let control: Wire.Control | undefined
  const exchange = Effect.callback<Reply, Authorization>((resume) => {
    const decoder = new TextDecoder()
    let reply: Reply = { status: 0, headers: {}, text: "" }
    let size = 0
    control = wire.exchange(request, {
      onHead({ headers, status }) {
        reply = { status, headers, text: "" }
        if (headOnly) resume(Effect.succeed(reply))
      },
      onChunk(chunk) {
        size += chunk.length
        if (size > maxBytes) resume(Effect.fail(failed("the reply is larger than 1 MiB")))
        else reply = { ...reply, text: reply.text + decoder.decode(chunk, { stream: true }) }
      },
      onEnd: () => resume(Effect.succeed(reply)),
      onError(error) {
        // A token that has come whole may have spent the one before it.
        if (isWholeJson(reply.text)) resume(Effect.succeed(reply))
        else
          resume(
            Effect.fail(error._tag === "Io" && error.code === Wire.barredAddress ? barred() : failed(error.message))
          )
      }
    })
  }).pipe(
    Effect.timeoutOrElse({ duration: patience, orElse: () => failed(`no reply within ${patience}`) }),
    Effect.ensuring(Effect.sync(() => control?.abort()))
  )
  // In a fiber of its own, so that the time limit holds for a caller that cannot be interrupted, such as a finalizer.
  return Effect.acquireUseRelease(Effect.forkDetach(exchange), Fiber.join, Fiber.interrupt)
}

const jsonObject = Schema.decodeOption(Schema.fromJsonString(Schema.Record(Schema.String, Schema.Unknown)))

/** The members of a JSON or form-encoded reply (GitHub's is the latter), without those that are null or empty. */
export const membersOf = ({ text }: Reply): Record<string, unknown> =>
  Object.fromEntries(
    Option.match(jsonObject(text), {
      onSome: (json): Array<[string, unknown]> => Object.entries(json),
      onNone: () => [...new URLSearchParams(text.trim())]
    }).filter(([, value]) => value !== null && value !== "")
  )

/** A reply's members as `schema` has them, or the words for what is amiss. The parser's own would quote the reply. */
export const decodeReply = <A, I>(schema: Schema.Codec<A, I>, reply: Reply): Result.Result<A, string> =>
  Result.mapError(Schema.decodeQuietly(schema, membersOf(reply)), (path) => `no usable \`${path}\``)
