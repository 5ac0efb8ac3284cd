/** The facade's budgets as Schedules. */
import * as Result from "effect/Result"
import { isObject } from "#internal/protocol/messages"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { invalidOption } from "#internal/protocol/errors"
import { backoff, defaultBudgets, type Policy } from "#internal/runtime/Budget"
import type { CommonOptions } from "./types.js"

type Name = keyof typeof defaultBudgets

type Given = Pick<CommonOptions, Name>

export type Budgets = Readonly<Record<Name, Policy | undefined>>

const faultIn = (name: Name, given: object): string | undefined => {
  for (const [member, value] of Object.entries(given)) {
    if (!Object.hasOwn(defaultBudgets[name], member)) return `${name} takes times, delay and maxDelay, not ${member}.`
    if (value === undefined || (value === Infinity && member !== "delay")) continue
    if (member === "times" ? Number.isInteger(value) && value >= 0 : Number.isFinite(value) && value >= 0) continue
    return `${name}.${member} must be ${member === "times" ? "a whole number" : "a number of milliseconds"}, 0 or more.`
  }
  return undefined
}

const policyOf = (name: Name, options: Given): Result.Result<Policy | undefined, InvalidOption> => {
  const given = options[name]
  if (given === undefined) return Result.succeed(undefined)

  const fault = isObject(given) ? faultIn(name, given) : `${name} must be an object, such as { times: 3 }.`
  if (fault) return Result.fail(invalidOption(fault))
  const usual = defaultBudgets[name]
  const { times = usual.times, delay = usual.delay, maxDelay = Math.max(delay, usual.maxDelay) } = given
  return Result.succeed(backoff({ times, delay, maxDelay }))
}

export const budgetsOf = (options: Given): Result.Result<Budgets, InvalidOption> =>
  Result.all({
    retry: policyOf("retry", options),
    resume: policyOf("resume", options),
    reconnect: policyOf("reconnect", options)
  })
