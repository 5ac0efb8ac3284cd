/** The span of a request. */
import * as Clock from "#compat/Clock"
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Exit from "#compat/Exit"
import * as Result from "#compat/Result"
import * as Telemetry from "#compat/Telemetry"
import type * as Tracer from "effect/Tracer"
import type { CallError } from "../../McpError.js"
import { encode } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { objectOr } from "../protocol/messages.js"
import type { JsonObject } from "../protocol/types.js"
import { excerpt } from "../protocol/values/text.js"
import {
  type Attributes,
  errorType,
  failureAttributes,
  type Operation,
  operationAttributes,
  type Outcome,
  serverAttributes,
  targetOf
} from "./attributes.js"
import { Propagated, type Traced, type Tracing } from "./tracing.js"

/** Credentials travel in a URI's user, query and fragment, and a `data:` URI is the content itself. */
const displayUri = (uri: string): string =>
  excerpt(uri.replace(/[?#].*|(?<=^data:).*/is, "").replace(/^([^/]*\/\/)[^/]*@/, "$1"), 500)

const annotate = (span: Tracer.Span, attributes: Attributes): void => {
  for (const name in attributes) if (attributes[name] !== undefined) span.attribute(name, attributes[name])
}

const contentOf = (value: unknown): string | undefined => {
  return Result.getOrUndefined(encode(objectOr(value)))?.slice(0, limits.tracedContent)
}

/** A caller's own values stand. A span that must not propagate has no id to send. */
const withTraceContext = (params: JsonObject | undefined, span: Tracer.Span) => {
  const { sampled, spanId, traceId } = span
  const traceparent = `00-${traceId}-${spanId}-${sampled ? "01" : "00"}`
  if (!/^00-(?!0{32})[\da-f]{32}-[\da-f]{16}-/.test(traceparent)) return params
  const own = objectOr(params?._meta)
  // They belong to our trace, and not to another that the caller names.
  const more =
    own.traceparent === undefined ? Context.getOrUndefined(Telemetry.annotationsOf(span), Propagated) : undefined
  return { ...params, _meta: { traceparent, ...more, ...own } }
}

/**
 * A tracer is not shown the real outcome, since results and a server's error messages repeat the arguments. A span with
 * an `error.type` always fails, even when cancelled, because tracers take an interruption for a success.
 */
const endSpan = ({ tracesContent }: Tracing, span: Tracer.Span, method: string, exit: Outcome, now: bigint): void => {
  const type = errorType(method, exit)
  annotate(span, failureAttributes(method, exit))
  if (tracesContent && method === "tools/call" && Exit.isSuccess(exit) && type === undefined) {
    annotate(span, { "gen_ai.tool.call.result": contentOf(exit.value) })
  }
  const description = (tracesContent && Exit.errorOf(exit)?.message) || `${method} failed`
  span.end(now, type === undefined ? Exit.void : Exit.fail(description))
}

const spanName = (operation: Operation): string => {
  const target = targetOf(operation)
  return target === undefined ? operation.method : `${operation.method} ${excerpt(target, 128)}`
}

const spanOptions = { kind: "client", captureStackTrace: false } as const

const startSpan = ({ tracer }: Tracing, operation: Operation): Effect.Effect<Tracer.Span> => {
  const started = Effect.makeSpan(spanName(operation), spanOptions)
  return tracer ? Effect.withTracer(started, tracer) : started
}

const describe = ({ core, owner }: Traced, span: Tracer.Span, operation: Operation): void => {
  const { id, method, params } = operation
  const uri = params?.uri
  annotate(span, serverAttributes(core))
  annotate(span, operationAttributes(method, targetOf(operation)))
  annotate(span, {
    "jsonrpc.request.id": id === undefined ? undefined : `${id}`,
    "mcp.resource.uri": typeof uri === "string" && method.startsWith("resources/") ? displayUri(uri) : undefined,
    "gen_ai.tool.call.arguments":
      owner.tracesContent && method === "tools/call" ? contentOf(params?.arguments) : undefined
  })
}

/** Runs `send` in a span, and gives it params that name that span. */
export const inSpan = <A, E extends CallError>(
  peer: Traced,
  clock: Clock.Clock,
  operation: Operation,
  send: (params: JsonObject | undefined) => Effect.Effect<A, E>
): Effect.Effect<A, E> =>
  Effect.acquireUseRelease(
    startSpan(peer.owner, operation),
    (span) => {
      describe(peer, span, operation)
      return Effect.withParentSpan(send(withTraceContext(operation.params, span)), span)
    },
    (span, exit) =>
      Effect.sync(() => endSpan(peer.owner, span, operation.method, exit, Clock.currentTimeNanosUnsafe(clock)))
  )
