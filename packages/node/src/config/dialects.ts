/** Each host's way of listing servers, put into the one shape that `parseEntry` reads. Pure. */
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { isObject, objectOr } from "#internal/protocol/messages"
import { serversIn } from "#hosts/servers/entry"
import type { Syntax, Variables } from "./variables.js"

export interface Listed {
  readonly name: string
  readonly given: unknown
  readonly syntax: Syntax
  /** Its host lays it over any entry of the same name in a file that counts later. */
  readonly isLayer?: boolean
  /** The one folder that Claude Code has it for. */
  readonly scope?: string | undefined
}

export interface Setting {
  /** The current folder and its parents, the nearest first. */
  readonly folders: ReadonlyArray<string>
  readonly env: Variables
  readonly isGemini: boolean
}

const listed = (table: unknown, syntax: Syntax, convert = (entry: JsonObject) => entry) =>
  isObject(table)
    ? Object.entries(table).map(([name, entry]): Listed => ({
        name,
        given: isObject(entry) ? convert(entry) : entry,
        syntax
      }))
    : undefined

const asLayer = (server: Listed): Listed => ({ ...server, isLayer: true })

/** Codex expands nothing. It names the variables to pass on, and leaves out those that are not set. */
const codex = (config: JsonObject, { env }: Setting) =>
  listed(config.mcp_servers, "tags", (entry) => {
    const passed = (names: JsonObject) => Record.map(names, (name) => (env[String(name)] ? `{env:${name}}` : null))
    const { bearer_token_env_var: bearer, env_vars: forwarded } = entry
    const names = Array.isArray(forwarded) ? forwarded.map((one) => String(objectOr(one).name ?? one)) : []
    return {
      ...entry,
      env: { ...passed(Record.fromIterableBy(names, (name) => name)), ...objectOr(entry.env) },
      headers: {
        ...objectOr(entry.http_headers),
        ...Record.filter(passed(objectOr(entry.env_http_headers)), Predicate.isNotNull),
        ...(Predicate.isString(bearer) && { Authorization: `Bearer {env:${bearer}}` })
      },
      oauth: (entry.oauth ?? entry.scopes) && { clientId: objectOr(entry.oauth).client_id, scopes: entry.scopes }
    }
  })?.map(asLayer)

/** An extension's entry has only settings, and only Zed can run it. Older files nest the command. */
const zed = (config: JsonObject) =>
  listed(config.context_servers, "tags", (entry) =>
    isObject(entry.command) ? { ...entry, ...entry.command, command: entry.command.path } : entry
  )
    ?.filter((server) => isWhole(server) || objectOr(server.given).settings === undefined)
    .map(asLayer)

const isOpencode = (entry: unknown): boolean => {
  const { enabled, type } = objectOr(entry)
  return type === undefined ? Predicate.isBoolean(enabled) : type === "local" || type === "remote"
}

/** opencode has its servers under `mcp`, or from its second version under `mcp.servers`. */
const opencode = ({ mcp }: JsonObject) => {
  const table = Record.filter({ ...objectOr(mcp), ...objectOr(objectOr(mcp).servers) }, isOpencode)
  return listed(Record.isEmptyRecord(table) ? undefined : table, "tags", (entry) => {
    const [command, ...args] = [entry.command].flat()
    const oauth = isObject(entry.oauth) ? { scopes: entry.oauth.scope, ...entry.oauth } : undefined
    return { ...entry, ...(entry.command !== undefined && { command, args }), env: entry.environment, oauth }
  })?.map(asLayer)
}

/** Claude, Cursor, VS Code and Gemini differ only in their variables. */
const usual = (config: JsonObject, { folders, isGemini }: Setting) => {
  const ownTo = (folder: string) => objectOr(objectOr(objectOr(config.projects)[folder]).mcpServers)
  const folder = folders.find((one) => !Record.isEmptyRecord(ownTo(one))) ?? ""
  return listed(serversIn(config, folder), isGemini ? "shell" : "braces")?.map((server): Listed =>
    Object.hasOwn(ownTo(folder), server.name) ? { ...server, scope: folder } : server
  )
}

/** Whether it says what to run or where to connect. One that does not may still change another entry. */
export const isWhole = ({ given }: Listed): boolean => {
  const { command, httpUrl, serverUrl, url } = objectOr(given)
  return Boolean(command || url || serverUrl || httpUrl)
}

/** `undefined` for a file that has no table of servers. */
export const listedIn = (config: JsonObject, setting: Setting): ReadonlyArray<Listed> | undefined =>
  codex(config, setting) ?? zed(config) ?? opencode(config) ?? usual(config, setting)

/** The defaults of the values that VS Code would ask for, by their ids. */
export const inputsIn = (config: JsonObject): Variables => {
  const inputs = config.inputs ?? objectOr(config.mcp).inputs
  return Object.fromEntries(
    (Array.isArray(inputs) ? inputs.map(objectOr) : []).flatMap(({ default: value, id }) =>
      value === undefined || value === null ? [] : [[String(id), String(value)]]
    )
  )
}
