import * as Duration from "#compat/Duration"
import * as Option from "effect/Option"
import * as Result from "#compat/Result"
import type { InvalidOption } from "../../McpError.js"
import { invalidOption } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { backoff, defaultBudgets, type Policy } from "./Budget.js"
import type { Allowance } from "./Deadline.js"

export interface Timeouts {
  /** How long a call may go without a reply or progress; it stands still while a person is asked. 60 seconds. */
  readonly timeout?: Duration.Input | undefined
  /** How long a call may take in all. One hour, or `timeout` if that is longer. */
  readonly maxTimeout?: Duration.Input | undefined
}

/** What every transport takes. */
export interface TransportOptions extends Timeouts {
  /** How long closing waits for the server. 2 seconds. */
  readonly closeTimeout?: Duration.Input | undefined
  /** The most bytes in one message, after decompression. 128 MiB. */
  readonly maxMessageSize?: number | undefined
  /** The budget for sending a request again, where that is safe. */
  readonly retry?: Policy | undefined
  /** The budget for resuming a call's stream. It starts afresh on progress. */
  readonly resume?: Policy | undefined
  /** The budget for reopening the listener's stream. It starts afresh on progress. */
  readonly reconnect?: Policy | undefined
  /** With `false`, a tool's own hints never let a call that may have run be sent again. Only `safe: true` does. */
  readonly trustHints?: boolean | undefined
  /** How many of a server's questions are put to the handlers at once. The rest wait their turn. 256. */
  readonly maxOpenQuestions?: number | undefined
}

export interface Settings {
  readonly allowance: Allowance
  readonly timeouts: Timeouts
  readonly closeTimeout: number
  readonly maxMessageSize: number
  readonly retry: Policy
  readonly resume: Policy
  readonly reconnect: Policy
  readonly trustHints: boolean
  readonly maxOpenQuestions: number
}

const budgets = {
  retry: backoff(defaultBudgets.retry),
  resume: backoff(defaultBudgets.resume),
  reconnect: backoff(defaultBudgets.reconnect)
}

const notPositive = (name: string, kind: string) => Result.fail(invalidOption(`${name} must be a positive ${kind}.`))

export const parseMillis = (
  name: string,
  given: Duration.Input | undefined,
  otherwise: number
): Result.Result<number, InvalidOption> => {
  if (given === undefined) return Result.succeed(otherwise)
  const millis = Option.match(Duration.fromInput(given), { onNone: () => 0, onSome: Duration.toMillis })
  return millis > 0 ? Result.succeed(millis) : notPositive(name, "duration")
}

const parseAllowance = ({ maxTimeout, timeout }: Timeouts): Result.Result<Allowance, InvalidOption> =>
  Result.flatMap(parseMillis("timeout", timeout, limits.timeout), (idle) =>
    Result.map(parseMillis("maxTimeout", maxTimeout, Math.max(idle, limits.maxTimeout)), (total) => ({ idle, total }))
  )

/** A call's own timeouts over the connection's. */
export const allowanceOf = (
  settings: Pick<Settings, "allowance" | "timeouts">,
  { maxTimeout, timeout }: Timeouts
): Result.Result<Allowance, InvalidOption> =>
  timeout === undefined && maxTimeout === undefined
    ? Result.succeed(settings.allowance)
    : parseAllowance({
        timeout: timeout ?? settings.timeouts.timeout,
        maxTimeout: maxTimeout ?? settings.timeouts.maxTimeout
      })

export const parseSettings = (options: TransportOptions): Result.Result<Settings, InvalidOption> => {
  const { maxMessageSize = limits.messageBytes, maxTimeout, timeout } = options
  const { reconnect = budgets.reconnect, resume = budgets.resume, retry = budgets.retry } = options
  const { maxOpenQuestions = limits.openQuestions, trustHints = true } = options
  if (!(maxOpenQuestions >= 1)) return notPositive("maxOpenQuestions", "number")
  if (typeof trustHints !== "boolean") return Result.fail(invalidOption("trustHints must be true or false."))
  if (!(maxMessageSize > 0)) return notPositive("maxMessageSize", "number of bytes")
  return Result.map(
    Result.all({
      allowance: parseAllowance(options),
      closeTimeout: parseMillis("closeTimeout", options.closeTimeout, limits.closeTimeout)
    }),
    ({ allowance, closeTimeout }) => ({
      allowance,
      timeouts: { timeout, maxTimeout },
      closeTimeout,
      maxMessageSize,
      retry,
      resume,
      reconnect,
      trustHints,
      maxOpenQuestions
    })
  )
}
