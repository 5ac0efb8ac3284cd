/** `#test/effect` on Effect 3: what a test imports in order to run on both Effects. */
import * as Results from "#compat/Result"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"

export { describe, expect, it } from "@effect/vitest"
export * as TestClock from "effect/TestClock"
export * as Cause from "#compat/Cause"
export * as Clock from "#compat/Clock"
export * as Config from "#compat/Config"
export * as Context from "#compat/Context"
export * as Deferred from "#compat/Deferred"
export * as Duration from "#compat/Duration"
export * as Effect from "#compat/Effect"
export * as Exit from "#compat/Exit"
export * as Fiber from "#compat/Fiber"
export * as KeyValueStore from "#compat/KeyValueStore"
export * as Latch from "#compat/Latch"
export * as Layer from "#compat/Layer"
export * as Queue from "#compat/Queue"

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
