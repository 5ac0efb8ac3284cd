/** Spans and metrics for what a client sends, named by OpenTelemetry's conventions for MCP. */
import * as Clock from "#compat/Clock"
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Exit from "#compat/Exit"
import * as Result from "#compat/Result"
import * as Runtime from "#compat/Runtime"
import * as Telemetry from "#compat/Telemetry"
import * as Tracer from "effect/Tracer"
import type { CallError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { objectOr } from "../protocol/messages.js"
import { excerpt } from "../protocol/values/text.js"
import type { JsonObject, RequestId } from "../protocol/types.js"
import type { Endpoint } from "../protocol/endpoint.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import type { Known } from "../session/SessionState.js"
import type { Status } from "../session/Status.js"
import { encode } from "../protocol/errors.js"
import { type Attributes, nameLabel, operations, sessions } from "./metrics.js"
import { Propagated } from "./tracing.js"

export interface Operation {
  readonly id?: RequestId
  readonly method: string
  readonly params: JsonObject | undefined
}

/** What spans and metrics say of a connection. */
interface Core {
  readonly http: { readonly endpoint: Endpoint } | undefined
  readonly known: Known
}

/** How the owner of a connection wants it traced. */
export interface Tracing {
  readonly tracesContent?: boolean
  /** Makes every span, in place of the tracer of each call's fiber. */
  readonly tracer?: Tracer.Tracer | undefined
}

interface Traced {
  readonly core: Core
  readonly owner: Tracing
}

type Outcome = Exit.Exit<unknown, CallError>

const targetOf = ({ method, params }: Operation): string | undefined =>
  (method === "tools/call" || method === "prompts/get") && typeof params?.name === "string" ? params.name : undefined

/** A failure that comes inside a result: a tool's own, which may arrive by way of its task, or a task's. */
const errorTypeIn = (method: string, result: JsonObject): string | undefined => {
  if (method === "tools/call" || method === "tasks/result") return result.isError ? "tool_error" : undefined
  if (method !== "tasks/get") return undefined
  const { code } = objectOr(result.error)
  if (result.status === "failed" && typeof code === "number") return `${code}`
  return objectOr(result.result).isError ? "tool_error" : undefined
}

const errorType = (method: string, exit: Outcome): string | undefined => {
  if (Exit.isSuccess(exit)) return errorTypeIn(method, objectOr(exit.value))
  const error = Exit.errorOf(exit)
  if (!error) return Exit.hasInterrupts(exit) ? "cancelled" : "_OTHER"
  return error._tag === "RpcError" ? `${error.code}` : error._tag === "Refused" ? `${error.status}` : error._tag
}

const failureAttributes = (method: string, exit: Outcome): Attributes => {
  const error = Exit.errorOf(exit)
  return {
    "error.type": errorType(method, exit),
    "rpc.response.status_code": error?._tag === "RpcError" ? `${error.code}` : undefined
  }
}

const serverAttributes = ({ http, known: { server } }: Core): Attributes => {
  if (!http) return { "mcp.protocol.version": server?.protocolVersion }
  const { origin, scheme, socket, url } = http.endpoint
  return {
    "mcp.protocol.version": server?.protocolVersion,
    "network.protocol.name": "http",
    "network.transport": socket ? scheme : "tcp",
    "server.address": socket ? origin.slice(scheme.length + 1) : url.hostname.replace(/^\[|\]$/g, ""),
    "server.port": socket ? undefined : Number(url.port || (scheme === "https" ? 443 : 80))
  }
}

const serverKey = ({ http, known: { server } }: Core): string => `${http?.endpoint.origin} ${server?.protocolVersion}`

const operationAttributes = (method: string, target: string | undefined): Attributes =>
  method === "tools/call"
    ? { "mcp.method.name": method, "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": target }
    : { "mcp.method.name": method, "gen_ai.prompt.name": target }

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

const seriesOf = (core: Core, operation: Operation, exit: Outcome) => {
  const { method } = operation
  const target = targetOf(operation)
  const label = target === undefined ? undefined : nameLabel(target)
  return operations.of(`${serverKey(core)} ${method} ${errorType(method, exit)} ${label}`, () => ({
    ...serverAttributes(core),
    ...operationAttributes(method, label),
    ...failureAttributes(method, exit)
  }))
}

/** Times `send`, and where someone traces, runs it in a span and gives it params that name that span. */
export const observed = <A, E extends CallError>(
  peer: Traced,
  caller: Runtime.FiberContext,
  operation: Operation,
  send: (params: JsonObject | undefined) => Effect.Effect<A, E>
): Effect.Effect<A, E> => {
  const { core, owner } = peer
  const clock = Telemetry.clockOf(caller)
  const startedAt = Clock.monotonicTimeNanosUnsafe(clock)
  let span: Tracer.Span | undefined
  const sent =
    owner.tracer || Telemetry.isTraced(caller)
      ? Effect.flatMap(startSpan(owner, operation), (made) => {
          span = made
          describe(peer, span, operation)
          return Effect.withParentSpan(send(withTraceContext(operation.params, span)), span)
        })
      : send(operation.params)
  return Effect.onExit(sent, (exit) => {
    const seconds = Number(Clock.monotonicTimeNanosUnsafe(clock) - startedAt) / 1e9
    seriesOf(core, operation, exit)(Telemetry.meterOf(caller), seconds)
    if (span) endSpan(owner, span, operation.method, exit, Clock.currentTimeNanosUnsafe(clock))
    return Effect.void
  })
}

/** Records, when the client closes, how long it was connected. */
export const timeSession = (
  core: Core & { readonly lifetime: Lifetime; readonly status: Status }
): Effect.Effect<void> =>
  Runtime.withFiberContext((caller) => {
    const meter = Telemetry.meterOf(caller)
    const { lifetime, status } = core
    const startedAt = lifetime.now()
    status.watch(({ _tag }) => {
      if (_tag !== "Closed") return
      const series = sessions.of(serverKey(core), () => serverAttributes(core))
      series(meter, (lifetime.now() - startedAt) / 1_000)
    })
    return Effect.void
  })
