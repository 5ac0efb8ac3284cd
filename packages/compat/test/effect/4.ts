/** `#test/effect` on Effect 4. The few names of Effect 3's that only tests use are made up here. */
import { it as base } from "@effect/vitest"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as ConfigProvider from "effect/ConfigProvider"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import { yieldNow as nextTask } from "effect/Effect"
import * as fc from "effect/FastCheck"
import * as Logger from "effect/Logger"
import * as Metric from "effect/Metric"
import * as Option from "effect/Option"
import { MinimumLogLevel } from "effect/References"
import * as Schedule from "effect/Schedule"
import * as Scheduler from "effect/Scheduler"
import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"
import * as Supervisor from "effect/Supervisor"
import * as Real from "effect/testing/TestClock"
import { Tracer as Tracing } from "effect/Tracer"
import * as Layers from "#compat/Layer"
import * as Effects from "#compat/Effect"
import * as Fibers from "#compat/Fiber"

export { describe, expect } from "vitest"
export * as Cause from "#compat/Cause"
export * as Clock from "#compat/Clock"
export * as Config from "#compat/Config"
export * as Context from "#compat/Context"
export * as Deferred from "#compat/Deferred"
export * as Duration from "#compat/Duration"
export * as Exit from "#compat/Exit"
export * as KeyValueStore from "#compat/KeyValueStore"
export * as Latch from "#compat/Latch"
export * as Layer from "#compat/Layer"
export * as Queue from "#compat/Queue"
export * as Result from "#compat/Result"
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

export const Effect = {
  ...Effects,
  merge: (self) => Effects.catch(self, Effects.succeed),
  repeatN: (self, times) => Effects.repeat(self, { times })
}

export const Fiber = {
  ...Fibers,
  poll: (fiber) => Effects.sync(() => Option.fromNullishOr(fiber.pollUnsafe())),
  interruptFork: (fiber) => Effects.sync(() => Fibers.interruptUnsafe(fiber))
}

export const verbosely = Effects.provideService(MinimumLogLevel, "All")

export const logfmt = Logger.formatLogFmt

export const yieldingEvery = (effect, steps) => Effects.provideService(effect, Scheduler.MaxOpsBeforeYield, steps)

export const quietly = Effects.provideService(MinimumLogLevel, "None")

/** A Layer under which `Config` finds these values. */
export const configured = (values) => ConfigProvider.layer(ConfigProvider.fromUnknown(values))

/** A Layer under which `logger` takes the place of the default one. */
export const loggingTo = (logger) => Logger.layer([logger, Logger.tracerLogger])

export const spaced = (times, millis) => Schedule.addDelay(Schedule.recurs(times), () => Effects.succeed(millis))

/** A schema whose values go through an Effect, in either direction. */
export const checking = (schema, check) => {
  const getter = SchemaGetter.transformEffect(check)
  return schema.pipe(Schema.decodeTo(schema, { decode: getter, encode: getter }))
}

/** Every series of this name in the process's registry. */
export const histograms = (name) =>
  Metric.snapshotUnsafe(Context.empty())
    .filter(({ id, type }) => id === name && type === "Histogram")
    .map(({ attributes, state }) => ({ labels: attributes, count: state.count, sum: state.sum }))

export const withMetricLabels = (effect, labels) =>
  Effects.provideService(effect, Metric.CurrentMetricAttributes, labels)

/** Calls back with each fiber that an Effect starts. */
export const onFork = (effect, note) =>
  Effects.provideService(effect, Supervisor.Supervisor, { onStart: note, onEnd() {}, onBlock() {}, onUnblock() {} })

/** Calls back wherever the scheduler could let other work run. */
export const betweenSteps = (effect, look) =>
  Effects.provideService(
    effect,
    Scheduler.Scheduler,
    Object.assign(new Scheduler.MixedScheduler(), { shouldYield: () => (look(), false) })
  )

/** The modules of the `HttpClient`, which are slow to load. */
export const loadHttp = () => import("effect/http")

/** Effect 3's TestClock waits until every fiber is suspended. This gives them turns enough. */
export const settled = Effects.repeat(nextTask, { times: 20 })

/** When each sleep that is under way ends. */
const ends = new WeakMap()

const watched = Effects.map(Real.make(), (clock) => {
  const sleeping = new Set()
  const watching = {
    ...clock,
    sleep: (duration) =>
      Effects.acquireUseRelease(
        Effects.sync(() => {
          const sleep = { end: clock.currentTimeMillisUnsafe() + Duration.toMillis(duration) }
          return (sleeping.add(sleep), sleep)
        }),
        () => clock.sleep(duration),
        (sleep) => Effects.sync(() => sleeping.delete(sleep))
      )
  }
  ends.set(watching, () => [...sleeping].map(({ end }) => end).filter(Number.isFinite))
  return watching
})

const sleeps = () => Effects.map(Clock.Clock, (clock) => ends.get(clock)())

const setTime = (time) =>
  Effects.gen(function* () {
    for (;;) {
      yield* settled
      const next = Math.min(Number(time), ...(yield* sleeps()))
      yield* Real.setTime(next)
      if (next === Number(time) && !(yield* Effects.andThen(settled, sleeps())).some((end) => end <= next)) return
    }
  })

export const TestClock = {
  sleeps,
  setTime,
  adjust: (by) => Effects.flatMap(Clock.currentTimeMillis, (now) => setTime(now + Duration.toMillis(by)))
}

export const testClock = Layers.effect(Clock.Clock, watched)

export const tracingTo = (tracer) => Layers.succeed(Tracing, tracer)

const onTestClock = (test) => Effects.provideServiceEffect(Effects.scoped(test), Clock.Clock, watched)

const run = async (test, signal) => {
  const exit = await Effects.runPromiseExit(Effects.scoped(test), { signal })
  if (exit._tag === "Success") return
  // Vitest writes to what an assertion's error holds, and breaks on the getters of an Exit.
  const { message, stack } = Object(Cause.squash(exit.cause))
  throw Object.assign(new Error(message ?? Cause.pretty(exit.cause)), stack && { stack })
}

const tester = (around) =>
  Object.assign(
    (name, test, timeout) =>
      base(name, (context) => run(around(Effects.suspend(() => test(context))), context.signal), timeout),
    {
      each: (cases) => (name, test, timeout) =>
        base.for(cases)(name, typeof timeout === "number" ? { timeout } : (timeout ?? {}), (one, context) =>
          run(around(Effects.suspend(() => test(one))), context.signal)
        ),
      prop: (name, arbitraries, test, options) =>
        base(
          name,
          (context) => {
            const values = Array.isArray(arbitraries) ? fc.tuple(...arbitraries) : fc.record(arbitraries)
            const holds = (given) => run(around(Effects.suspend(() => test(given))), context.signal)
            return fc.assert(fc.asyncProperty(values, holds), options?.fastCheck)
          },
          options?.timeout
        )
    }
  )

const [timed, live] = [tester(onTestClock), tester((test) => test)]

const own = { effect: timed, scoped: timed, live, scopedLive: live }

export const it = new Proxy(base, { get: (target, name) => own[name] ?? target[name] })
