import * as Effect from "effect/Effect"
import * as Result from "#compat/Result"
import {
  Authorization,
  Body,
  type CallError,
  InvalidOption,
  InvalidResult,
  NoSessionYet,
  RpcError,
  StreamEnded
} from "../../McpError.js"
import { writeJson } from "./values/json.js"
import { isLargeInteger } from "./values/largeIntegers.js"
import { Code, type Declined, errorOf, isObject, objectOr } from "./messages.js"
import { blanker } from "./values/blank.js"
import { reasonOf } from "./values/text.js"
import type { Delivery, Envelope, JsonObject } from "./types.js"

/** Something that the caller gave cannot be used, so nothing was sent. */
export const invalidOption = (message: string): InvalidOption => new InvalidOption({ message, delivery: "not-run" })

export const alreadyTaken = (name: string): InvalidOption =>
  invalidOption(`The provided ${name} already serves another client. Give each client a ${name}.layer() of its own.`)

export const noSessionYet = (message = "The server has issued no session yet. Send initialize first."): NoSessionYet =>
  new NoSessionYet({ message, delivery: "not-run" })

/** The server has dealt with the request, so what it gave stays with the error, whatever its shape. */
export const invalidResult = (message: string, result: unknown): InvalidResult =>
  new InvalidResult({ message, result, delivery: "answered" })

/** A terminal's commands, such as a title or a link, its sequences, such as colours, and any control character left. */
const terminalControls =
  // eslint-disable-next-line no-control-regex
  /\x1b[\]P^_][^\x07\x1b]*(?:\x07|\x1b\\)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\([0-B]|[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu

/** Programs print the message, so it must not be able to steer a terminal. */
export const rpcError = ({ code, data, message }: Declined, delivery: Delivery = "answered"): RpcError =>
  new RpcError({ code, message: message.replace(terminalControls, ""), data, delivery })

export const declined = (code: number, message: string, data?: unknown): RpcError => rpcError({ code, message, data })

export const streamEnded = (message: string): StreamEnded => new StreamEnded({ message, delivery: "unknown" })

/** The failure of a caller's own token source, signer or store, as ours. */
export const failedTo =
  (step: string) =>
  (cause: unknown): Authorization =>
    cause instanceof Authorization
      ? cause
      : new Authorization({ message: `Could not ${step}: ${reasonOf(cause)}`, delivery: "not-run" })

/** The same error as it concerns one call. It is a copy, since several calls may share a cause. */
export const withDelivery = <E extends CallError>(error: E, delivery: Delivery): E =>
  error.delivery === delivery
    ? error
    : Object.create(Object.getPrototypeOf(error), {
        ...Object.getOwnPropertyDescriptors(error),
        stack: { value: error.stack, writable: true, configurable: true },
        delivery: { value: delivery, enumerable: true, writable: true, configurable: true }
      })

/** The JSON text of a message, or why it has none. */
export const encode = (message: Envelope): Result.Result<string, Body> => {
  try {
    return Result.succeed(writeJson(message))
  } catch (cause) {
    return Result.fail(
      new Body({ message: `The message cannot be written as JSON: ${reasonOf(cause)}`, delivery: "not-run" })
    )
  }
}

/** The result that a reply carries. `null` is how some servers write an empty one. */
export const resultOf = (reply: Envelope): Effect.Effect<JsonObject, RpcError | InvalidResult> => {
  const error = errorOf(reply)
  // A bridge answers for a server that did not, and says so in `data`.
  const delivery = error && objectOr(error.data).delivery === "unknown" ? "unknown" : "answered"
  if (error) return Effect.fail(rpcError(error, delivery))
  const result = reply.result ?? {}
  return isObject(result)
    ? Effect.succeed(result)
    : Effect.fail(invalidResult("The server's result is not an object.", result))
}

/** A copy with `clean` applied to every string. What lies deeper than any real error is left out. */
const cleaned = (value: unknown, clean: (text: string) => string, depth: number): unknown => {
  if (typeof value === "string") return clean(value)
  if (isLargeInteger(value)) return clean(value.digits) === value.digits ? value : clean(value.digits)
  if (typeof value !== "object" || value === null) return value
  if (depth === 0) return "<too deep>"
  const inner = (member: unknown) => cleaned(member, clean, depth - 1)
  return Array.isArray(value)
    ? value.map(inner)
    : Object.fromEntries(Object.entries(value).map(([name, member]) => [name, inner(member)]))
}

/** Servers quote the request in an error. A URL for the user to visit must stay whole, whatever it holds. */
export const errorWithoutSecrets = (reply: Envelope, secrets: ReadonlyArray<string | undefined>): Envelope => {
  const kept = errorOf(reply)?.code === Code.urlElicitationRequired
  return { error: cleaned(reply.error, blanker(kept ? [] : secrets), 100) }
}
