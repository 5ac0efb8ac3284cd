import * as Effect from "effect/Effect"
import type * as Runtime from "#compat/Runtime"
import * as Telemetry from "#compat/Telemetry"
import { timed } from "#internal/telemetry/metrics"
import type { CallError } from "../../McpError.js"
import type { JsonObject } from "../protocol/types.js"
import type { Operation } from "./attributes.js"
import { spans } from "./spans.lazyOnWeb.js"
import type { Traced } from "./tracing.js"

/** Times `send`, and where someone traces, runs it in a span. */
export const observed = <A, E extends CallError>(
  peer: Traced,
  caller: Runtime.FiberContext,
  operation: Operation,
  send: (params: JsonObject | undefined) => Effect.Effect<A, E>
): Effect.Effect<A, E> => {
  const sent =
    peer.owner.tracer || Telemetry.isTraced(caller)
      ? Effect.matchEffect(spans, {
          onSuccess: ({ inSpan }) => inSpan(peer, Telemetry.clockOf(caller), operation, send),
          onFailure: () => send(operation.params)
        })
      : send(operation.params)
  return timed(peer.core, caller, operation, sent)
}
