/** What a client behind Promises needs in order to trace, since its callers' fibers have no tracer of their own. */
import * as Context from "#compat/Context"
import type * as Tracer from "effect/Tracer"

/** Provided to a client as it connects, it makes all that client's spans. */
export class OwnTracer extends Context.Service<OwnTracer, Tracer.Tracer>()("effect-mcp-client/OwnTracer") {}

/** In a span's context: the W3C values that travel with its `traceparent`. */
export class Propagated extends Context.Service<
  Propagated,
  { readonly tracestate?: string; readonly baggage?: string }
>()("effect-mcp-client/Propagated") {}
