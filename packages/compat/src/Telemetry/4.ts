/** What spans and metrics read from a caller, without running an Effect. */
import { Clock } from "effect/Clock"
import * as Context from "effect/Context"
import * as Metric from "effect/Metric"
import { TracerEnabled } from "effect/References"
import * as Tracer from "effect/Tracer"
import type { FiberContext } from "../Runtime/4.js"

/** The default tracer hands its spans to nobody, so with no parent one would be pure cost. */
export const isTraced = (caller: FiberContext): boolean =>
  (Context.get(caller, Tracer.Tracer) !== Tracer.nativeTracer ||
    Context.getOrUndefined(caller, Tracer.ParentSpan) !== undefined) &&
  Context.get(caller, TracerEnabled)

export const clockOf = (caller: FiberContext): Clock => Context.get(caller, Clock)

export const annotationsOf = (span: Tracer.Span): Context.Context<never> => span.annotations

/** Where a fiber's measurements go: to its registry, with its own attributes added. */
export type Meter = Context.Context<never>

export const meterOf = (caller: FiberContext): Meter => caller

export type Histogram = (meter: Meter, value: number) => void

export interface Series {
  readonly name: string
  readonly description: string
  readonly boundaries: ReadonlyArray<number>
  readonly attributes: Readonly<Record<string, string>>
}

export const histogram = ({ name, ...options }: Series): Histogram => {
  const metric = Metric.histogram(name, { ...options, boundaries: Metric.boundariesFromIterable(options.boundaries) })
  return (meter, value) => metric.updateUnsafe(value, meter)
}
