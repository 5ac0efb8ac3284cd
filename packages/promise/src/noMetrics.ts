/** Takes the place of the client's metrics in the bundles, since nothing outside one could read its registry. */
import * as Effect from "effect/Effect"
import type * as Metrics from "#internal/telemetry/metrics"

export const timed: typeof Metrics.timed = (_core, _caller, _operation, sent) => sent

export const timeSession: typeof Metrics.timeSession = () => Effect.void
