/** The headers that mirror a stateless request's body, so that a proxy can route it unread. */
import * as Encoding from "#compat/Encoding"
import * as Result from "#compat/Result"
import { isHeaderName } from "./endpoint.js"
import { isExact } from "./values/largeIntegers.js"
import { isObject, Meta, metaOf, objectOr } from "./messages.js"
import { excerpt } from "./values/text.js"
import type { Envelope, JsonObject } from "./types.js"

/** The revision that a stateless message declares; a session-era one has none. */
export const declaredRevision = (message: Envelope): string | undefined => {
  const revision = metaOf(message)[Meta.protocolVersion]
  return typeof revision === "string" ? revision : undefined
}

/** Which era a message is of. Below the client, each message says so itself. */
export const isStateless = (message: Envelope): boolean => declaredRevision(message) !== undefined

const isPlain = (value: string): boolean =>
  /^(?:[\x21-\x7e](?:[\x20-\x7e]*[\x21-\x7e])?)?$/.test(value) &&
  !(value.startsWith("=?base64?") && value.endsWith("?="))

export const encodeValue = (value: string): string =>
  isPlain(value) ? value : `=?base64?${Encoding.encodeBase64(value)}?=`

/** An argument that a tool wants mirrored. */
export interface ParamHeader {
  readonly header: string
  readonly path: ReadonlyArray<string>
}

const namedBy = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
  ["tasks/get", "taskId"],
  ["tasks/update", "taskId"],
  ["tasks/cancel", "taskId"],
  ["events/poll", "name"],
  ["events/stream", "name"],
  ["events/subscribe", "name"],
  ["events/unsubscribe", "name"]
])

export const routingHeaders = (
  method: string,
  params: JsonObject,
  mirrored: ReadonlyArray<ParamHeader>
): Record<string, string> => {
  const headers: Record<string, string> = { "mcp-method": encodeValue(method) }
  const member = namedBy.get(method)
  const name = member && params[member]
  if (typeof name === "string") headers["mcp-name"] = encodeValue(name)
  for (const { header, path } of mirrored) {
    const value = path.reduce((parent, key) => objectOr(parent)[key], params.arguments)
    if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value) || isExact(value)) {
      headers[header] = encodeValue(String(value))
    }
  }
  return headers
}

const primitives = new Set<unknown>(["string", "integer", "boolean"])
/** Keywords that hold instances, where a member called `x-mcp-header` is only data. */
const instanceKeywords = new Set(["const", "default", "enum", "examples"])
/** Keywords that map names to schemas. */
const mapKeywords = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"])

const isPrimitive = (type: unknown): boolean => {
  const types = [type].flat().filter((one) => one !== "null")
  return types.length > 0 && types.every((one) => primitives.has(one))
}

/** Most schemas have no annotation, and this finds that out at a fraction of the cost of reading them. */
const mentionsHeader = (schema: unknown): boolean => {
  for (const work = [schema]; work.length > 0;) {
    const next = work.pop()
    if (typeof next !== "object" || next === null) continue
    if ("x-mcp-header" in next) return true
    for (const member of Object.values(next)) if (typeof member === "object") work.push(member)
  }
  return false
}

/** A tool's `x-mcp-header` annotations, or why they make its definition invalid. */
export const paramHeadersOf = (inputSchema: unknown): Result.Result<ReadonlyArray<ParamHeader>, string> => {
  if (!mentionsHeader(inputSchema)) return Result.succeed([])
  const found = new Map<string, ParamHeader>()
  // A work list, since the server chooses how deep a schema is. `path` is lost on leaving the chain of `properties`.
  const work: Array<readonly [unknown, ReadonlyArray<string> | undefined]> = [[inputSchema, []]]
  for (const [schema, path] of work) {
    if (Array.isArray(schema)) for (const member of schema) work.push([member, undefined])
    if (!isObject(schema)) continue
    const name = schema["x-mcp-header"]
    if (name !== undefined) {
      if (typeof name !== "string" || !isHeaderName(name)) return Result.fail("x-mcp-header is not a header name")
      const invalid = (problem: string) => Result.fail(`x-mcp-header "${excerpt(name, 60)}" ${problem}`)
      const header = `mcp-param-${name.toLowerCase()}`
      if (!path?.length) return invalid("is not on a property that `properties` alone leads to")
      if (!isPrimitive(schema.type)) return invalid("is not on a string, an integer or a boolean")
      if (found.has(header)) return invalid("is used twice")
      found.set(header, { header, path })
    }
    for (const [keyword, value] of Object.entries(schema)) {
      if (typeof value !== "object" || instanceKeywords.has(keyword)) continue
      if (!mapKeywords.has(keyword)) work.push([value, undefined])
      else {
        const onChain = keyword === "properties" && path !== undefined && path.length < 64
        for (const [key, child] of Object.entries(objectOr(value)))
          work.push([child, onChain ? [...path, key] : undefined])
      }
    }
  }
  return Result.succeed([...found.values()])
}
