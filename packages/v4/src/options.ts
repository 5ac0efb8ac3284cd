/** The facade's options, with Durations for its milliseconds and Effects for its callbacks. */
import * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Facade from "effect-mcp-client/promise"
import { errorOf, type McpError, type Run } from "./bridge.js"

export type State = Facade.ConnectionState<McpError>

type Callback<A, B = unknown> = ((value: A) => Effect.Effect<B, unknown>) | undefined

interface Timeouts {
  /** How long a call may go without a reply or progress. 60 seconds. */
  readonly timeout?: Duration.Input | undefined
  /** How long a call may take in all. One hour. */
  readonly maxTimeout?: Duration.Input | undefined
}

interface Adapted extends Timeouts {
  readonly closeTimeout?: Duration.Input | undefined
  readonly connectTimeout?: Duration.Input | undefined
  /** Gets each notification in turn, list changes and gaps included. A slow one slows the server. */
  readonly onNotification?: Callback<Facade.Notification>
  readonly onStateChange?: Callback<State>
  /** Interrupted when the answer is no longer wanted, as is `onSample`. */
  readonly onElicit?: Callback<Facade.ElicitParams, Facade.ElicitResult>
  readonly onSample?: Callback<Facade.SampleParams, Facade.SampleResult>
  readonly onListRoots?: Callback<void, ReadonlyArray<Facade.Root>>
}

/** A server at `url`, or a local one that `command` starts. */
export type Options = Adapted &
  Omit<Facade.Options, keyof Adapted | "signal"> &
  ({ readonly url: string | URL } | Facade.Command)

export interface CallOptions extends Timeouts, Pick<Facade.CallOptions, "headers" | "meta" | "safe"> {
  readonly onProgress?: Callback<Facade.Progress>
  /** Runs if the call becomes a task, and whenever the task's status or its message changes. */
  readonly onTask?: Callback<Facade.Task>
}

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
