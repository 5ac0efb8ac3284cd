/** The facade's options, with Durations for its milliseconds and Effects for its callbacks. */
import * as Duration from "effect/Duration"
import * as Option from "effect/Option"
import type * as Facade from "effect-mcp-client/promise"
import { errorOf, type Run } from "./bridge.js"
import type { CallOptions, Options, State } from "./McpClient.js"

/** What is no duration becomes 0, which the client declines by the option's name. */
const millis = (input: Duration.Input | undefined): number | undefined =>
  input === undefined
    ? undefined
    : Option.match(Duration.fromInput(input), { onNone: () => 0, onSome: Duration.toMillis })

export const stateOf = (state: Facade.State): State =>
  state._tag === "Reconnecting" ? { ...state, cause: errorOf(state.cause) } : state

export const connectOptions = (options: Options, run: Run, signal: AbortSignal): Facade.Options => {
  const { onElicit, onListRoots, onNotification, onSample, onStateChange } = options
  return {
    ...options,
    signal,
    timeout: millis(options.timeout),
    maxTimeout: millis(options.maxTimeout),
    closeTimeout: millis(options.closeTimeout),
    connectTimeout: millis(options.connectTimeout),
    onElicit: onElicit && ((params, context) => run(onElicit(params), context.signal)),
    onSample: onSample && ((params, context) => run(onSample(params), context.signal)),
    onListRoots: onListRoots && (() => run(onListRoots())),
    onNotification: onNotification && ((notification) => run(onNotification(notification))),
    // The last change, to `Closed`, comes after the client's signal has aborted.
    onStateChange: onStateChange && ((state) => run(onStateChange(stateOf(state)), new AbortController().signal))
  }
}

export const callOptions = (options: CallOptions, run: Run, signal: AbortSignal): Facade.CallOptions => {
  const { onProgress, onTask } = options
  return {
    ...options,
    signal,
    timeout: millis(options.timeout),
    maxTimeout: millis(options.maxTimeout),
    onProgress: onProgress && ((progress) => run(onProgress(progress))),
    onTask: onTask && ((task) => run(onTask(task)))
  }
}
