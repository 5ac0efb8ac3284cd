import * as Context from "effect/Context"
import { CurrentMemoMap } from "effect/Layer"
import { CurrentLogAnnotations, CurrentLogSpans, TracerSpanAnnotations, TracerSpanLinks } from "effect/References"
import { ParentSpan } from "effect/Tracer"

export * from "effect/Context"

const ofOneFiber = [CurrentLogAnnotations, CurrentLogSpans, TracerSpanAnnotations, TracerSpanLinks]

/** A caller's services over those that are lent to it. What describes one fiber's work is never lent to another's. */
export const overlay = <R>(lent: Context.Context<R>, callers: Context.Context<never>): Context.Context<R> =>
  Context.merge(without(lent, ...ofOneFiber), callers)

/** Leaves out services that `R` does not name. A Layer that is built in what is left shares nothing with earlier ones. */
export const without = <R>(
  context: Context.Context<R>,
  ...services: Array<{ readonly key: string }>
): Context.Context<R> => {
  const left = new Map(context.mapUnsafe)
  for (const { key } of [...services, CurrentMemoMap]) left.delete(key)
  return Context.makeUnsafe(left)
}

/** The keys of what says how a fiber runs. Effect 3 keeps these apart from the services. */
const ofRuntime =
  /^effect\/(Clock|ConfigProvider|Console|ErrorReporter|Logger|Metric|Random|References|Scheduler|Supervisor|Tracer)\b/

/** For work that must find no services but `given`. Its fiber's clock, logger and tracer stay. */
export const only = <R>(current: Context.Context<never>, given: Context.Context<R>): Context.Context<R> => {
  const services = [...current.mapUnsafe.keys()].filter((key) => !ofRuntime.test(key))
  return Context.merge(without(current, ParentSpan, ...services.map((key) => ({ key }))), given)
}
