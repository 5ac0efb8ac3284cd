/** What spans and metrics read from a caller, without running an Effect. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as DefaultServices from "effect/DefaultServices"
import * as FiberRef from "effect/FiberRef"
import * as Metric from "effect/Metric"
import * as MetricBoundaries from "effect/MetricBoundaries"
import * as MetricKey from "effect/MetricKey"
import * as MetricLabel from "effect/MetricLabel"
import * as Tracer from "effect/Tracer"
import type { FiberContext } from "../Runtime/3.js"

const defaultTracer = Context.get(DefaultServices.liveServices, Tracer.Tracer)

/** The default tracer hands its spans to nobody, so with no parent one would be pure cost. */
export const isTraced = (caller: FiberContext): boolean =>
  (caller.currentTracer !== defaultTracer || caller.currentSpan !== undefined) &&
  caller.getFiberRef(FiberRef.currentTracerEnabled)

export const clockOf = (caller: FiberContext): Clock.Clock =>
  Context.unsafeGet(caller.currentDefaultServices, Clock.Clock)

export const annotationsOf = (span: Tracer.Span): Context.Context<never> => span.context

/** Where a fiber's measurements go: its own labels are added to them. */
export type Meter = ReadonlyArray<MetricLabel.MetricLabel>

export const meterOf = (caller: FiberContext): Meter => caller.getFiberRef(FiberRef.currentMetricLabels)

export type Histogram = (meter: Meter, value: number) => void

export interface Series {
  readonly name: string
  readonly description: string
  readonly boundaries: ReadonlyArray<number>
  readonly attributes: Readonly<Record<string, string>>
}

export const histogram = ({ attributes, boundaries, description, name }: Series): Histogram => {
  const labels = Object.entries(attributes).map(([key, value]) => MetricLabel.make(key, value))
  const key = MetricKey.histogram(name, MetricBoundaries.fromIterable(boundaries), description)
  const metric = Metric.fromMetricKey(MetricKey.taggedWithLabels(key, labels))
  return (meter, value) => metric.unsafeUpdate(value, meter)
}
