/** JSON-RPC as the server sees it. It shares only the reading of JSON with the client, so that each checks the other. */
import * as Option from "effect/Option"
import { isObject } from "#internal/protocol/messages"
import { RpcError } from "effect-mcp-client/McpError"
import type * as Protocol from "effect-mcp-client/Protocol"
import { readJson } from "#internal/protocol/values/json"
import { isLargeInteger } from "#internal/protocol/values/largeIntegers"

export const codes = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  server: -32000,
  resourceNotFound: -32002,
  headerMismatch: -32020,
  missingCapability: -32021,
  unsupportedVersion: -32022
}

/** A member that is missing or is no object reads as an empty one. */
export const object = (value: unknown): Protocol.JsonObject => (isObject(value) && !isLargeInteger(value) ? value : {})

export const parse = (text = ""): Protocol.Envelope | undefined =>
  Option.getOrUndefined(Option.filter(Option.liftThrowable(readJson<unknown>)(text), isObject))

export const isRequest = (message: Protocol.Envelope): message is Protocol.Request =>
  typeof message.method === "string" &&
  (typeof message.id === "string" || typeof message.id === "number" || isLargeInteger(message.id))

export const declined = (code: number, message: string, data?: unknown): RpcError =>
  new RpcError({ code, message, data, delivery: "answered" })

export const success = (id: unknown, result: Protocol.JsonObject): Protocol.Envelope => ({ jsonrpc: "2.0", id, result })

export const failure = (id: unknown, { code, data, message }: RpcError): Protocol.Envelope => ({
  jsonrpc: "2.0",
  id,
  error: { code, message, data }
})

export const notification = (method: string, params?: Protocol.JsonObject): Protocol.Envelope => ({
  jsonrpc: "2.0",
  method,
  params
})
