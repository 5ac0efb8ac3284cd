/**
 * What `/v4` needs of the Effect inside the facade, and the Promise API does not offer. It is built beside the facade,
 * and shares its chunks. Its declarations are read beside Effect 4, so they name only plain types.
 */
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as DefaultServices from "effect/DefaultServices"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberRef from "effect/FiberRef"
import * as HashSet from "effect/HashSet"
import * as Logger from "effect/Logger"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import * as ScheduleDecision from "effect/ScheduleDecision"
import * as ScheduleInterval from "effect/ScheduleInterval"
import * as Tracer from "effect/Tracer"
import { hostBudgets } from "./client/budgets.js"
import type { McpError } from "./client/types.js"
import { around } from "./run.js"

export { byName } from "#hosts/servers/names"

export interface HostClock {
  millis(): number
  /** Monotonic. */
  nanos(): bigint
  /** Gives what cancels the sleep. */
  sleep(millis: number, wake: () => void): () => void
}

export interface HostSpan {
  readonly traceId: string
  readonly spanId: string
  readonly sampled: boolean
  attribute(name: string, value: unknown): void
  child(name: string, kind: SpanKind): HostSpan
  end(outcome: "done" | { readonly failure: unknown }): void
}

export type SpanKind = "internal" | "server" | "client" | "producer" | "consumer"

export interface LogEntry {
  readonly level: "Info" | "Warn" | "Error"
  readonly message: ReadonlyArray<unknown>
  readonly annotations: Record<string, unknown>
  readonly cause: unknown
}

/** The services of the application's own runtime. */
export interface Host {
  log(entry: LogEntry): void
  /** Without one, time is real. */
  readonly clock: HostClock | undefined
  /** Starts a span under the caller's. Without it, nobody traces. */
  readonly span: HostSpan["child"] | undefined
}

const clockOf = (clock: HostClock): Clock.Clock => ({
  [Clock.ClockTypeId]: Clock.ClockTypeId,
  unsafeCurrentTimeMillis: clock.millis,
  unsafeCurrentTimeNanos: clock.nanos,
  currentTimeMillis: Effect.sync(clock.millis),
  currentTimeNanos: Effect.sync(clock.nanos),
  sleep: (duration) =>
    Effect.async((resume) => Effect.sync(clock.sleep(Duration.toMillis(duration), () => resume(Effect.void))))
})

const hostSpans = new WeakMap<Tracer.AnySpan, HostSpan>()

/** The host's span holds the record, so the one here keeps nothing but the ids. */
const tracerOf = (start: HostSpan["child"]): Tracer.Tracer =>
  Tracer.make({
    context: (evaluate) => evaluate(),
    span: (name, parent, context, links, startTime, kind) => {
      const above = Option.isSome(parent) ? hostSpans.get(parent.value) : undefined
      const real = (above?.child ?? start)(name, kind)
      const { attribute, sampled, spanId, traceId } = real
      const span: Tracer.Span = {
        ...{ _tag: "Span", name, parent, context, links, kind, sampled, spanId, traceId, attribute },
        status: { _tag: "Started", startTime },
        attributes: new Map(),
        event() {},
        addLinks() {},
        end: (_, exit) => real.end(Exit.isSuccess(exit) ? "done" : { failure: Cause.squash(exit.cause) })
      }
      hostSpans.set(span, real)
      return span
    }
  })

const loggerOf = (host: Host): Logger.Logger<unknown, void> =>
  Logger.make(({ annotations, cause, logLevel, message }) =>
    host.log({
      level: logLevel._tag === "Info" ? "Info" : logLevel._tag === "Warning" ? "Warn" : "Error",
      message: [message].flat(),
      annotations: Object.fromEntries(annotations),
      cause: Cause.isEmpty(cause) ? undefined : Cause.squash(cause)
    })
  )

/** Has the call of the facade that `start` makes, and all that it starts, run on the host's services. */
export const hosted = <A>(host: Host, start: () => A): A => {
  const { clock, span } = host
  return around((effect) => {
    const logged = Effect.locally(effect, FiberRef.currentLoggers, HashSet.make(loggerOf(host)))
    if (!clock && !span) return logged
    return Effect.locallyWith(logged, DefaultServices.currentServices, (services) => {
      const timed = clock ? Context.add(services, Clock.Clock, clockOf(clock)) : services
      return span ? Context.add(timed, Tracer.Tracer, tracerOf(span)) : timed
    })
  }, start)
}

/** The milliseconds to wait after a failure, or `undefined` once the budget has run out. */
export type Step = (cause: McpError, signal: AbortSignal) => Promise<number | undefined>

/** A budget that the facade takes in place of a plain one. `begin` runs whenever the budget starts afresh. */
export const budgetOf = (begin: () => Step): object => {
  const policy = Schedule.makeWithState<Step | undefined, McpError, void>(undefined, (now, cause, step = begin()) =>
    Effect.map(
      Effect.promise((signal) => step(cause, signal)),
      (delay) => [
        step,
        undefined,
        delay === undefined ? ScheduleDecision.done : ScheduleDecision.continueWith(ScheduleInterval.after(now + delay))
      ]
    )
  )
  hostBudgets.set(policy, policy)
  return policy
}
