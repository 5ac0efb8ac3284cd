/** One server of a host's configuration. Members that mean nothing here are ignored. */
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { type Failure, usage } from "../failures/failure.js"
import { listOr, objectOr, textOr } from "../input/json.js"
import { expand, type Variables } from "./variables.js"

export interface Remote {
  readonly url: string
  readonly headers: Readonly<Record<string, string>>
  readonly clientId?: string | undefined
  readonly clientSecret?: string | undefined
  readonly redirectUri?: string | undefined
  readonly scopes?: string | undefined
}

export interface Local {
  readonly command: string
  readonly args: ReadonlyArray<string>
  readonly env: Readonly<Record<string, string>>
  readonly cwd?: string | undefined
  readonly envFile?: string | undefined
}

export type Entry = Remote | Local

/**
 * `mcpServers` is Claude's and Cursor's; `servers` is VS Code's, under `mcp` in its settings. Claude Code keeps a
 * folder's own under `projects`.
 */
export const serversIn = (config: unknown, folder: string): JsonObject => {
  const { mcp, mcpServers, projects, servers } = objectOr(config)
  const local = objectOr(objectOr(projects)[folder]).mcpServers
  return { ...objectOr(objectOr(mcp).servers), ...objectOr(servers), ...objectOr(mcpServers), ...objectOr(local) }
}

type Parsed<A> = Either.Either<A, Failure>

/** `place` names the server and its file. */
export const parseEntry = (given: unknown, variables: Variables, place: string): Parsed<Entry> => {
  const entry = objectOr(given)
  const wrong = (member: string, shape: string) => Either.left(usage(`${place}: "${member}" must be ${shape}.`))
  // People write a port, or a switch, without quotes.
  const text = (value: unknown, member: string): Parsed<string> =>
    typeof value === "string" || typeof value === "number" || typeof value === "boolean"
      ? expand(String(value), variables, `${place}: "${member}"`)
      : wrong(member, "text")
  const optional = (value: unknown, member: string): Parsed<string | undefined> =>
    Predicate.isNullable(value) || value === "" ? Either.right(undefined) : text(value, member)
  const table = (member: string): Parsed<Record<string, string>> => {
    const value = entry[member] ?? {}
    if (!Predicate.isRecord(value)) return wrong(member, "an object of names and values")
    const present = Record.filter(objectOr(value), Predicate.isNotNull)
    return Either.all(Record.map(present, (item, name) => text(item, `${member}.${name}`)))
  }

  // Windsurf says serverUrl, and Gemini httpUrl.
  const url = entry.url || entry.serverUrl || entry.httpUrl
  if (url && !(entry.type === "stdio" && entry.command)) {
    const [claude, cursor] = [objectOr(entry.oauth), objectOr(entry.auth)]
    const scopes = claude.scopes ?? cursor.scopes
    const port = claude.callbackPort
    return Either.all({
      url: text(url, "url"),
      headers: table("headers"),
      clientId: optional(claude.clientId ?? cursor.CLIENT_ID, "clientId"),
      clientSecret: optional(claude.clientSecret ?? cursor.CLIENT_SECRET, "clientSecret"),
      redirectUri: optional(port && `http://localhost:${String(port)}/callback`, "callbackPort"),
      scopes: optional(textOr(scopes) || listOr(scopes).join(" "), "scopes")
    })
  }
  if (!entry.command) return Either.left(usage(`${place} has neither a "url" nor a "command".`))
  return Either.all({
    command: text(entry.command, "command"),
    args: Array.isArray(entry.args ?? [])
      ? Either.all(listOr(entry.args).map((arg) => text(arg, "args")))
      : wrong("args", 'a list, such as ["-y", "server"]'),
    env: table("env"),
    cwd: optional(entry.cwd, "cwd"),
    envFile: optional(entry.envFile, "envFile")
  })
}
