/** How a client is traced. One behind Promises is given a tracer, since its callers' fibers have none. */
import * as Context from "#compat/Context"
import type * as Tracer from "effect/Tracer"
import type { Core } from "./attributes.js"

/** Provided to a client as it connects, it makes all that client's spans. */
export class OwnTracer extends Context.Service<OwnTracer, Tracer.Tracer>()("effect-mcp-client/OwnTracer") {}

/** In a span's context: the W3C values that travel with its `traceparent`. */
export class Propagated extends Context.Service<
  Propagated,
  { readonly tracestate?: string; readonly baggage?: string }
>()("effect-mcp-client/Propagated") {}

/** How the owner of a connection wants it traced. */
export interface Tracing {
  readonly tracesContent?: boolean
  /** Makes every span, in place of the tracer of each call's fiber. */
  readonly tracer?: Tracer.Tracer | undefined
}

export interface Traced {
  readonly core: Core
  readonly owner: Tracing
}
