/** Mistakes that types would catch, since many callers of the facade have none. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { isObject } from "#internal/protocol/messages"
import { type InvalidOption, Url } from "effect-mcp-client/McpError"
import { invalidOption } from "#internal/protocol/errors"
import type { Options } from "./types.js"

type Refusal<E> = Effect.Effect<never, E> | undefined

const invalid = (message: string) => Effect.fail(invalidOption(message))

const callbacks = ["onElicit", "onSample", "onListRoots", "onNotification", "onStateChange"] as const

/** Options of the official client's transports, and what to give in their place. */
const counterparts = {
  requestInit: "`headers`",
  eventSourceInit: "`headers`",
  authProvider: "`oauth` to sign in, or `auth` for a token of your own",
  sessionId: "`session`, from `saveSession()`"
}

/** A warning and no refusal, since one object of options may serve both clients. */
const warnOfForeign = (options: object): void => {
  for (const [theirs, ours] of Object.entries(counterparts)) {
    if (Reflect.get(options, theirs) === undefined) continue
    console.warn(`effect-mcp-client: \`${theirs}\` is an option of the official client, and is ignored. Use ${ours}.`)
  }
}

/** What is wrong with the arguments of `connect`, if anything. */
export const misconfigured = (
  target: unknown,
  options: Pick<Options, "tracer"> & { readonly [Name in (typeof callbacks)[number]]?: unknown }
): Refusal<InvalidOption | Url> => {
  warnOfForeign(options)
  if (Predicate.hasProperty(target, "url")) {
    return Effect.fail(new Url({ message: "Give the URL itself, as in connect(url, options).", delivery: "not-run" }))
  }
  const callback = callbacks.find((name) => options[name] && typeof options[name] !== "function")
  if (callback) return invalid(`${callback} must be a function.`)
  return options.tracer && typeof options.tracer.startSpan !== "function"
    ? invalid('tracer must be an OpenTelemetry tracer, such as trace.getTracer("my-app").')
    : undefined
}

/** The official SDK takes one object where `usage` has a string and then, perhaps, an object. */
export const miscalled = (usage: string, name: unknown, args?: unknown): Refusal<InvalidOption> =>
  typeof name === "string" && (args === undefined || args === null || isObject(args))
    ? undefined
    : invalid(
        `Write ${usage}: ${typeof name === "string" ? "the second argument is an object" : "the first argument is a string"}.`
      )
