/** The facade's options, with Durations for its milliseconds, Effects for its callbacks and Schedules for its budgets. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Pull from "effect/Pull"
import * as Schedule from "effect/Schedule"
import type * as Facade from "effect-mcp-client/promise"
import { budgetOf } from "#host"
import { errorOf, type Run } from "./bridge.js"
import type { CallOptions, ClientOptions, McpError, State } from "./McpClient.js"
import { plainAuth, plainHeaders } from "./secrets.js"

/** The options that lead a client to a test server in place of the network. */
export const TestWire: Context.Reference<object> = Context.Reference<object>("effect-mcp-client/v4/TestWire", {
  defaultValue: () => ({})
})

export const testWire: Effect.Effect<object> = Effect.service(TestWire)

/** What is no duration becomes NaN, which the client declines by the option's name. */
export const millis = (input: Duration.Input | undefined): number | undefined =>
  input === undefined
    ? undefined
    : Option.match(Duration.fromInput(input), { onNone: () => NaN, onSome: Duration.toMillis })

/** The client asks the Schedule for each delay, and does the waiting itself. What is no Schedule is the facade's to judge. */
export const budget = (schedule: Schedule.Schedule<unknown, McpError>, run: Run): object => {
  if (!Schedule.isSchedule(schedule)) return schedule
  return budgetOf(() => {
    const begun = run(Schedule.toStep(schedule))
    return async (cause, signal) => {
      const step = await begun
      const next = Effect.flatMap(Clock.currentTimeMillis, (now) => step(now, errorOf(cause)))
      const delay = Effect.map(next, ([, duration]) => Duration.toMillis(duration))
      return run(
        Pull.catchDone(delay, () => Effect.undefined),
        signal
      )
    }
  })
}

export const stateOf = (state: Facade.State): State =>
  state._tag === "Reconnecting" ? { ...state, cause: errorOf(state.cause) } : state

export const hasHandlers = (options: Pick<ClientOptions, "onElicit" | "onSample" | "onListRoots">): boolean =>
  Boolean(options.onElicit ?? options.onSample ?? options.onListRoots)

const warned = Effect.catchCause((cause) => Effect.logWarning("An MCP callback failed", cause))

/** An option that was left out stays out, so that one server's entry does not undo what a group gives them all. */
export const connectOptions = (options: ClientOptions, run: Run): Facade.Options => {
  const { closeTimeout, connectTimeout, maxTimeout, reconnect, resume, retry, timeout, ...untimed } = options
  const { onElicit, onListRoots, onNotification, onSample, onStateChange, journalRetention, ...others } = untimed
  const { auth, headers, ...plain } = others
  return {
    ...plain,
    ...("auth" in options && { auth: auth && plainAuth(auth) }),
    ...("headers" in options && { headers: headers && plainHeaders(headers) }),
    ...(timeout !== undefined && { timeout: millis(timeout) }),
    ...(maxTimeout !== undefined && { maxTimeout: millis(maxTimeout) }),
    ...(closeTimeout !== undefined && { closeTimeout: millis(closeTimeout) }),
    ...(connectTimeout !== undefined && { connectTimeout: millis(connectTimeout) }),
    ...(journalRetention !== undefined && { journalRetention: millis(journalRetention) }),
    ...(retry !== undefined && { retry: budget(retry, run) }),
    ...(resume !== undefined && { resume: budget(resume, run) }),
    ...(reconnect !== undefined && { reconnect: budget(reconnect, run) }),
    ...(onElicit && { onElicit: (params, context) => run(onElicit(params), context.signal) }),
    ...(onSample && { onSample: (params, context) => run(onSample(params), context.signal) }),
    ...(onListRoots && { onListRoots: () => run(onListRoots()) }),
    ...(onNotification && { onNotification: (notification) => run(onNotification(notification)) }),
    // The last change, to `Closed`, comes after the client's signal has aborted.
    ...(onStateChange && {
      onStateChange: (state) =>
        run(warned(Effect.suspend(() => onStateChange(stateOf(state)))), new AbortController().signal)
    })
  }
}

export const callOptions = (options: CallOptions, run: Run, signal: AbortSignal): Facade.CallOptions => {
  const { onElicit, onProgress, onTask } = options
  return {
    ...options,
    signal,
    headers: options.headers && plainHeaders(options.headers),
    timeout: millis(options.timeout),
    maxTimeout: millis(options.maxTimeout),
    onElicit: onElicit && ((params, context) => run(onElicit(params), context.signal)),
    onProgress: onProgress && ((progress) => run(onProgress(progress))),
    onTask: onTask && ((task) => run(onTask(task)))
  }
}
