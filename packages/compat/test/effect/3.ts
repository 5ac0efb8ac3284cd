/** `#test/effect` on Effect 3: what a test imports in order to run on both Effects. */
import * as Results from "#compat/Result"
import * as Configs from "#compat/Config"
import * as Queues from "#compat/Queue"
import * as ConfigProvider from "effect/ConfigProvider"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import * as Metric from "effect/Metric"
import * as MetricState from "effect/MetricState"
import * as Schedule from "effect/Schedule"
import * as Scheduler from "effect/Scheduler"
import * as Schema from "effect/Schema"
import * as Supervisor from "effect/Supervisor"

export { describe, expect, it } from "@effect/vitest"
export * as TestClock from "effect/TestClock"
export * as Cause from "#compat/Cause"
export * as Clock from "#compat/Clock"
export * as Context from "#compat/Context"
export * as Deferred from "#compat/Deferred"
export * as Duration from "#compat/Duration"
export * as Effect from "#compat/Effect"
export * as Exit from "#compat/Exit"
export * as Fiber from "#compat/Fiber"
export * as KeyValueStore from "#compat/KeyValueStore"
export * as Latch from "#compat/Latch"
export * as Layer from "#compat/Layer"
export * as Runtime from "#compat/Runtime"
export * as Schedule from "#compat/Schedule"
export * as Scope from "#compat/Scope"
export * as Semaphore from "#compat/Semaphore"
export * as Stored from "#compat/Stored"
export * as Stream from "#compat/Stream"
export * as SubscriptionRef from "#compat/SubscriptionRef"
export * as Array from "effect/Array"
export * as ConfigProvider from "effect/ConfigProvider"
export * as Data from "effect/Data"
export * as Equal from "effect/Equal"
export * as Logger from "effect/Logger"
export * as ManagedRuntime from "effect/ManagedRuntime"
export * as Metric from "effect/Metric"
export * as Option from "effect/Option"
export * as Predicate from "effect/Predicate"
export * as PubSub from "effect/PubSub"
export * as Random from "effect/Random"
export * as Record from "effect/Record"
export * as Redacted from "effect/Redacted"
export * as Ref from "effect/Ref"
export * as Scheduler from "effect/Scheduler"
export * as Schema from "effect/Schema"
export * as Sink from "effect/Sink"
export * as Supervisor from "effect/Supervisor"
export * as Tracer from "effect/Tracer"

export const Result = {
  ...Results,
  getOrThrow: (result) =>
    Results.getOrElse(result, (failure) => {
      throw failure
    })
}

export const quietly = Logger.withMinimumLogLevel(LogLevel.None)

export const Config = { ...Configs, Redacted: Configs.redacted, String: Configs.string }

export const Queue = { ...Queues, fail: (queue, error) => queue.fail(error) }

/** A Layer under which `Config` finds these values. */
export const configured = (values) => Layer.setConfigProvider(ConfigProvider.fromJson(values))

/** A Layer under which `logger` takes the place of the default one. */
export const loggingTo = (logger) => Logger.replace(Logger.defaultLogger, logger)

export const spaced = (times, millis) => Schedule.addDelay(Schedule.recurs(times), () => millis)

/** A schema whose values go through an Effect, in either direction. */
export const checking = (schema, check) => Schema.transformOrFail(schema, schema, { decode: check, encode: check })

/** Every series of this name in the process's registry. */
export const histograms = (name) =>
  Metric.unsafeSnapshot().flatMap(({ metricKey, metricState }) => {
    if (metricKey.name !== name || !MetricState.isHistogramState(metricState)) return []
    const labels = Object.fromEntries(metricKey.tags.map(({ key, value }) => [key, value]))
    return [{ labels, count: metricState.count, sum: metricState.sum }]
  })

export const withMetricLabels = (effect, labels) => Effect.tagMetrics(effect, labels)

/** Calls back with each fiber that an Effect starts. */
export const onFork = (effect, note) =>
  Effect.supervised(
    effect,
    Object.assign(new Supervisor.AbstractSupervisor(), { onStart: (_, __, ___, fiber) => note(fiber) })
  )

/** Calls back wherever the scheduler could let other work run. */
export const betweenSteps = (effect, look) =>
  Effect.withScheduler(
    effect,
    Scheduler.make(queueMicrotask, () => (look(), false))
  )

/** The modules of the `HttpClient`, which are slow to load. */
export const loadHttp = () => import("@effect/platform")

export const verbosely = Logger.withMinimumLogLevel(LogLevel.All)

export const logfmt = Logger.logfmtLogger

export const yieldingEvery = (effect, steps) => Effect.withMaxOpsBeforeYield(effect, steps)

/** Gives every fiber turns enough for what needs no time. */
export const settled = Effect.repeatN(Effect.yieldNow(), 200)

export { TestContext as testClock } from "effect/TestContext"

export const tracingTo = (tracer) => Layer.setTracer(tracer)
