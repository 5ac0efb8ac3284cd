/** A fiber's Logger, Clock and Tracer, lent to the Effect 3 inside the facade. */
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as References from "effect/References"
import * as Tracer from "effect/Tracer"
import { type HostClock, hosted, type HostSpan, type LogEntry } from "#host"

type Services = Context.Context<never>

const realClock = Context.get(Context.empty(), Clock.Clock)

const clockOf = (services: Services): HostClock | undefined => {
  const clock = Context.get(services, Clock.Clock)
  if (clock === realClock) return undefined
  return {
    millis: () => clock.currentTimeMillisUnsafe(),
    nanos: () => clock.monotonicTimeNanosUnsafe(),
    sleep: (millis, wake) =>
      Effect.runCallbackWith(services)(clock.sleep(Duration.millis(millis)), {
        onExit: (exit) => Exit.isSuccess(exit) && wake()
      })
  }
}

/** The default tracer hands its spans to nobody, so with no parent one would be pure cost. */
const isTraced = (services: Services): boolean =>
  Context.get(services, References.TracerEnabled) &&
  (Context.getOrUndefined(services, Tracer.ParentSpan) !== undefined ||
    Context.get(services, Tracer.Tracer) !== Tracer.nativeTracer)

const spanner =
  (services: Services, parent?: Tracer.Span): HostSpan["child"] =>
  (name, kind) => {
    const span = Effect.runSyncWith(services)(Effect.makeSpan(name, { kind, parent }))
    return {
      traceId: span.traceId,
      spanId: span.spanId,
      sampled: span.sampled,
      attribute: (key, value) => span.attribute(key, value),
      child: spanner(services, span),
      end: (outcome) =>
        span.end(
          Context.get(services, References.TracerTimingEnabled)
            ? Context.get(services, Clock.Clock).currentTimeNanosUnsafe()
            : 0n,
          outcome === "done" ? Exit.void : Exit.fail(outcome.failure)
        )
    }
  }

const logged = ({ annotations, cause, level, message }: LogEntry): Effect.Effect<void> =>
  Effect.annotateLogs(
    Effect.logWithLevel(level)(...message, ...(cause === undefined ? [] : [Cause.fail(cause)])),
    annotations
  )

/** Has the call of the facade that `start` makes log, keep time and trace with these services. */
export const onHost = <A>(services: Services, start: () => A): A =>
  hosted(
    {
      log: (entry) => void Effect.runForkWith(services)(logged(entry)),
      clock: clockOf(services),
      span: isTraced(services) ? spanner(services) : undefined
    },
    start
  )
