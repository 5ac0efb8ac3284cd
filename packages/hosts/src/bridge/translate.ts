/** What differs between the eras in the shape of a message. */
import * as Result from "#compat/Result"
import { version } from "#internal/runtime/version"
import { changes, urisIn } from "#internal/protocol/freshness"
import { writeJson } from "#internal/protocol/values/json"
import { isObject, Meta, objectOr } from "#internal/protocol/messages"
import { sessionRevisions, statelessRevision } from "#internal/protocol/revisions"
import { paramHeadersOf } from "#internal/protocol/routing"
import type { JsonObject, Notification, Request, ServerDescription } from "#internal/protocol/types"
import { notice } from "./envelopes.js"

const without = (object: JsonObject, ...members: ReadonlyArray<string>): JsonObject => {
  const rest: Record<string, unknown> = { ...object }
  for (const member of members) if (member in rest) rest[member] = undefined
  return rest
}

/** Each era has tasks of its own kind, so neither side is told that the other has any. */
export const withoutTasks = (capabilities: JsonObject): JsonObject => {
  const { extensions, tasks: _core, ...rest } = capabilities
  const { "io.modelcontextprotocol/tasks": _extension, ...others } = objectOr(extensions)
  return extensions ? { ...rest, extensions: others } : rest
}

const updated = "notifications/resources/updated"

/** A server may report a part of the resource that was subscribed to. */
export const passes = (filter: JsonObject, { method, params }: Notification): boolean =>
  method === updated
    ? urisIn(filter).some(
        (uri) =>
          params?.uri === uri || (typeof params?.uri === "string" && params.uri.startsWith(uri.replace(/\/?$/, "/")))
      )
    : changes.some((change) => change.method === method && filter[change.flag] === true)

/** No host knows of gaps, but each reads again what it is told has changed. */
export const everyChange = (filter: JsonObject): Array<Notification> => [
  ...changes.filter(({ flag }) => filter[flag] === true).map(({ method }) => notice(method)),
  ...urisIn(filter).map((uri) => notice(updated, { uri }))
]

/** Whether `everyChange` covers all that a filter asks for. It does not cover the changes of a task. */
export const isOnlyChanges = (filter: JsonObject): boolean =>
  Object.keys(filter).every((name) => name === "resourceSubscriptions" || changes.some(({ flag }) => flag === name))

export const initializeResult = (server: ServerDescription, asked: unknown): JsonObject => ({
  protocolVersion: sessionRevisions.find((revision) => revision === asked) ?? sessionRevisions[0],
  capabilities: withoutTasks(server.capabilities),
  serverInfo: server.info ?? { name: "effect-mcp-client bridge", version },
  instructions: server.instructions
})

export const discoverResult = (server: ServerDescription): JsonObject => ({
  supportedVersions: [statelessRevision],
  capabilities: withoutTasks(server.capabilities),
  instructions: server.instructions
})

/** A session-era host rejects the whole list for one output schema that is not an object's. */
const sessionTool = (tool: JsonObject): JsonObject =>
  objectOr(tool.outputSchema).type === "object" ? tool : without(tool, "outputSchema")

/** Structured content must be an object there too, so any other goes as text. */
const sessionToolResult = (result: JsonObject): JsonObject => {
  const { content, structuredContent } = result
  if (structuredContent === undefined || isObject(structuredContent)) return result
  const said = Array.isArray(content) && content.length > 0
  const text = [{ type: "text", text: writeJson(structuredContent) }]
  return { ...result, structuredContent: undefined, content: said ? content : text }
}

/** A stateless server's result, for a session-era host. */
export const sessionResult = (method: string, given: JsonObject): JsonObject => {
  const result = without(given, "resultType", "ttlMs", "cacheScope")
  if (method === "tools/call") return sessionToolResult(result)
  if (method !== "tools/list" || !Array.isArray(result.tools)) return result
  const callable = result.tools.map(objectOr).filter((tool) => Result.isSuccess(paramHeadersOf(tool.inputSchema)))
  return { ...result, tools: callable.map(sessionTool) }
}

/** A stateless server's question, for a session-era host, which wants an id for each URL that it is sent to. */
export const sessionQuestion = (request: Request): Request =>
  request.method === "elicitation/create" && request.params?.mode === "url"
    ? { ...request, params: { elicitationId: crypto.randomUUID(), ...request.params } }
    : request

/** A stateless host's request or notification, for a session-era server. */
export const sessionMessage = (request: Notification, progressToken?: unknown): Notification => {
  const params = objectOr(request.params)
  const meta = without(
    objectOr(params._meta),
    Meta.protocolVersion,
    Meta.clientInfo,
    Meta.clientCapabilities,
    Meta.logLevel
  )
  return { ...request, params: { ...without(params, "inputResponses"), _meta: { ...meta, progressToken } } }
}

const isCacheable = (method: string): boolean =>
  method.endsWith("/list") || method === "resources/read" || method === "server/discover"

/** A session-era server's result, for a stateless host. That server promised nothing of how long it stays true. */
export const statelessResult = (method: string, result: JsonObject, server: ServerDescription): JsonObject => ({
  resultType: "complete",
  ...(isCacheable(method) && { ttlMs: 0, cacheScope: "private" }),
  ...result,
  _meta: { [Meta.serverInfo]: server.info, ...objectOr(result._meta) }
})
