import * as Effect from "effect/Effect"
import { Authorization, Body, type CallError, InvalidOption, InvalidResult, RpcError } from "../../McpError.js"
import { Code, errorOf, isObject } from "./messages.js"
import { reasonOf, withoutSecrets } from "./text.js"
import type { Delivery, Envelope, JsonObject } from "./types.js"

/** Something that the caller gave cannot be used, so nothing was sent. */
export const invalidOption = (message: string): InvalidOption => new InvalidOption({ message, delivery: "not-run" })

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
export const encode = (message: Envelope): string | Body => {
  try {
    return JSON.stringify(message)
  } catch (cause) {
    return new Body({ message: `The message cannot be written as JSON: ${reasonOf(cause)}`, delivery: "not-run" })
  }
}

/** The result that a reply carries. `null` is how some servers write an empty one. */
export const resultOf = (reply: Envelope): Effect.Effect<JsonObject, RpcError | InvalidResult> => {
  const error = errorOf(reply)
  if (error) return Effect.fail(new RpcError({ ...error, delivery: "answered" }))
  const result = reply.result ?? {}
  return isObject(result)
    ? Effect.succeed(result)
    : Effect.fail(new InvalidResult({ message: "The server's result is not an object.", delivery: "answered" }))
}

/** Servers quote the request in an error. A URL for the user to visit must stay whole, whatever it holds. */
export const errorWithoutSecrets = (reply: Envelope, secrets: ReadonlyArray<string | undefined>): Envelope =>
  errorOf(reply)?.code === Code.urlElicitationRequired
    ? reply
    : JSON.parse(JSON.stringify(reply), (_, value) =>
        typeof value === "string" ? withoutSecrets(value, secrets) : value
      )
