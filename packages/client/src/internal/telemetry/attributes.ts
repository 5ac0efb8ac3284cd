/** What spans and metrics say of a request, named by OpenTelemetry's conventions for MCP. */
import * as Exit from "#compat/Exit"
import type { CallError } from "../../McpError.js"
import type { Endpoint } from "../protocol/endpoint.js"
import { objectOr } from "../protocol/messages.js"
import type { JsonObject, RequestId } from "../protocol/types.js"
import type { Known } from "../session/SessionState.js"

export type Attributes = Readonly<Record<string, string | number | undefined>>

export interface Operation {
  readonly id?: RequestId
  readonly method: string
  readonly params: JsonObject | undefined
}

/** What spans and metrics say of a connection. */
export interface Core {
  readonly http: { readonly endpoint: Endpoint } | undefined
  readonly known: Known
}

export type Outcome = Exit.Exit<unknown, CallError>

export const targetOf = ({ method, params }: Operation): string | undefined =>
  (method === "tools/call" || method === "prompts/get") && typeof params?.name === "string" ? params.name : undefined

/** A failure that comes inside a result: a tool's own, which may arrive by way of its task, or a task's. */
const errorTypeIn = (method: string, result: JsonObject): string | undefined => {
  if (method === "tools/call" || method === "tasks/result") return result.isError ? "tool_error" : undefined
  if (method !== "tasks/get") return undefined
  const { code } = objectOr(result.error)
  if (result.status === "failed" && typeof code === "number") return `${code}`
  return objectOr(result.result).isError ? "tool_error" : undefined
}

export const errorType = (method: string, exit: Outcome): string | undefined => {
  if (Exit.isSuccess(exit)) return errorTypeIn(method, objectOr(exit.value))
  const error = Exit.errorOf(exit)
  if (!error) return Exit.hasInterrupts(exit) ? "cancelled" : "_OTHER"
  return error._tag === "RpcError" ? `${error.code}` : error._tag === "Refused" ? `${error.status}` : error._tag
}

export const failureAttributes = (method: string, exit: Outcome): Attributes => {
  const error = Exit.errorOf(exit)
  return {
    "error.type": errorType(method, exit),
    "rpc.response.status_code": error?._tag === "RpcError" ? `${error.code}` : undefined
  }
}

export const serverAttributes = ({ http, known: { server } }: Core): Attributes => {
  if (!http) return { "mcp.protocol.version": server?.protocolVersion }
  const { origin, scheme, socket, url } = http.endpoint
  return {
    "mcp.protocol.version": server?.protocolVersion,
    "network.protocol.name": "http",
    "network.transport": socket ? scheme : "tcp",
    "server.address": socket ? origin.slice(scheme.length + 1) : url.hostname.replace(/^\[|\]$/g, ""),
    "server.port": socket ? undefined : Number(url.port || (scheme === "https" ? 443 : 80))
  }
}

export const operationAttributes = (method: string, target: string | undefined): Attributes =>
  method === "tools/call"
    ? { "mcp.method.name": method, "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": target }
    : { "mcp.method.name": method, "gen_ai.prompt.name": target }
