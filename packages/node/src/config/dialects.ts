/** Each host's way of listing servers, put into the one shape that `parseEntry` reads. Pure. */
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { isObject, objectOr } from "#internal/protocol/messages"
import { serversIn } from "#hosts/servers/entry"
import type { Syntax, Variables } from "./variables.js"

export interface Listed {
  readonly name: string
  /** With `disabled: true`, `includeTools` and `excludeTools`, however its host spells those. */
  readonly given: unknown
  readonly syntax: Syntax
}

export interface Setting {
  /** The current folder and its parents, the nearest first. */
  readonly folders: ReadonlyArray<string>
  readonly env: Variables
  readonly isGemini: boolean
}

export const textsIn = (list: unknown): Array<string> => (Array.isArray(list) ? list.filter(Predicate.isString) : [])

const listed = (table: unknown, syntax: Syntax, convert: (entry: JsonObject, name: string) => JsonObject) =>
  isObject(table)
    ? Object.entries(table).map(([name, entry]): Listed => {
        if (!isObject(entry)) return { name, given: entry, syntax }
        const off = entry.enabled === false && { disabled: true }
        return { name, given: { ...convert(entry, name), ...off }, syntax }
      })
    : undefined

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
      oauth: (entry.oauth ?? entry.scopes) && { clientId: objectOr(entry.oauth).client_id, scopes: entry.scopes },
      includeTools: entry.enabled_tools,
      excludeTools: entry.disabled_tools
    }
  })

/** An extension's entry has only settings, and only Zed can run it. Older files nest the command. */
const zed = (config: JsonObject) =>
  listed(config.context_servers, "tags", (entry) =>
    isObject(entry.command) ? { ...entry, ...entry.command, command: entry.command.path } : entry
  )?.filter(({ given }) => objectOr(given).command ?? objectOr(given).url)

const isOpencode = (entry: unknown): boolean => ["local", "remote"].includes(String(objectOr(entry).type))

/** opencode has its servers under `mcp`, or from its second version under `mcp.servers`. */
const opencode = ({ mcp }: JsonObject) => {
  const table = Record.filter({ ...objectOr(mcp), ...objectOr(objectOr(mcp).servers) }, isOpencode)
  return listed(Record.isEmptyRecord(table) ? undefined : table, "tags", (entry) => {
    const [command, ...args] = [entry.command].flat()
    const oauth = isObject(entry.oauth) && { scopes: entry.oauth.scope, ...entry.oauth }
    return { ...entry, command, args, env: entry.environment, oauth }
  })
}

/** Claude, Cursor, VS Code and Gemini differ only in how they turn a server off, and in their variables. */
const usual = (config: JsonObject, { folders, isGemini }: Setting) => {
  const projects = objectOr(config.projects)
  const folder = folders.find((one) => !Record.isEmptyRecord(objectOr(objectOr(projects[one]).mcpServers))) ?? ""
  const { allowed, excluded } = objectOr(config.mcp)
  const nearest = objectOr(projects[folders.find((one) => one in projects) ?? ""])
  const off = [...textsIn(excluded), ...textsIn(nearest.disabledMcpServers)]
  const isOff = (name: string) => off.includes(name) || (Array.isArray(allowed) && !allowed.includes(name))
  return listed(serversIn(config, folder), isGemini ? "shell" : "braces", (entry, name) =>
    isOff(name) ? { ...entry, disabled: true } : entry
  )
}

/** `undefined` for a file that has no table of servers. */
export const listedIn = (config: JsonObject, setting: Setting): ReadonlyArray<Listed> | undefined =>
  codex(config, setting) ?? zed(config) ?? opencode(config) ?? usual(config, setting)

/** The defaults of the values that VS Code would ask for, by their ids. */
export const inputsIn = (config: JsonObject): Variables => {
  const inputs = config.inputs ?? objectOr(config.mcp).inputs
  return Object.fromEntries(
    (Array.isArray(inputs) ? inputs.map(objectOr) : []).flatMap(({ default: value, id }) =>
      Predicate.isNullable(value) ? [] : [[String(id), String(value)]]
    )
  )
}
