/** Mistakes that types would catch, since many callers of the facade have none. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { type InvalidOption, Url } from "effect-mcp-client/McpError"
import { invalidOption } from "#internal/protocol/errors"
import type { Options } from "./types.js"

type Refusal<E> = Effect.Effect<never, E> | undefined

const invalid = (message: string) => Effect.fail(invalidOption(message))

const callbacks = ["onElicit", "onSample", "onListRoots", "onNotification", "onStateChange"] as const

const schedules = ["retry", "resume", "reconnect"] as const

/** What is wrong with the arguments of `connect`, if anything. */
export const misconfigured = (target: unknown, options: Options): Refusal<InvalidOption | Url> => {
  if (Predicate.hasProperty(target, "url")) {
    return Effect.fail(new Url({ message: "Give the URL itself, as in connect(url, options).", delivery: "not-run" }))
  }
  const callback = callbacks.find((name) => options[name] && typeof options[name] !== "function")
  if (callback) return invalid(`${callback} must be a function.`)
  const schedule = schedules.find((name) => Reflect.get(options, name) !== undefined)
  return schedule && invalid(`${schedule} is a Schedule, which only the client for Effect 3 takes.`)
}

/** The official SDK takes one object where `usage` has a string and then, perhaps, an object. */
export const miscalled = (usage: string, name: unknown, args?: unknown): Refusal<InvalidOption> =>
  typeof name === "string" && (args === undefined || args === null || Predicate.isRecord(args))
    ? undefined
    : invalid(
        `Write ${usage}: ${typeof name === "string" ? "the second argument is an object" : "the first argument is a string"}.`
      )
