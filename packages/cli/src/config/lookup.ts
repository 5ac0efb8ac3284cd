/** Finds servers in the files that people keep for their MCP hosts. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import { type Entry, isDisabled } from "#hosts/servers/entry"
import { places, readPlace } from "#node/config/discover"
import { type Declared, placeOf, readServers, settle, trusted } from "#node/config/hostFile"
import { asUsage, type Failure, usage } from "../failures/failure.js"
import { shownPath } from "../input/files.js"
import { objectOr } from "../input/json.js"
import { didYouMean } from "../usage/near.js"

export interface Found extends Declared {
  /** The program whose file it is in, unless that file was given. */
  readonly host?: string | undefined
  /** It is in a parent folder, which the user may never have looked into. */
  readonly isAbove?: boolean
}

const inFile = (config: string): Effect.Effect<ReadonlyArray<Found>, Failure> =>
  Effect.mapBoth(readServers(config), { onFailure: asUsage, onSuccess: (servers) => servers ?? [] })

/**
 * Reads files until one has `wanted`, or all of them. A broken file is passed over with a warning, unless it may hold
 * `wanted`: a server of the same name from a later file would then be taken for it.
 */
const search = (wanted?: string): Effect.Effect<ReadonlyArray<Found>, Failure> =>
  Effect.gen(function* () {
    const found: Array<Found> = []
    for (const place of yield* places) {
      const { fault, host, project, servers, text } = yield* readPlace(place)
      const isHere = project === process.cwd()
      if (fault && wanted !== undefined && (isHere || text.includes(wanted))) return yield* asUsage(fault)
      if (fault) yield* Effect.logWarning(`${fault.message} Its servers are left out.`)
      found.push(...servers.map((server) => ({ ...server, host, isAbove: project !== undefined && !isHere })))
      if (wanted !== undefined && servers.some(({ name }) => isSameName(name, wanted))) break
    }
    return found
  })

/** A name typed on one system and saved on another may spell its accents in two ways. */
export const isSameName = (a: string, b: string): boolean => a.normalize() === b.normalize()

/** Of several with one name, the first counts. */
export const findAll = (config: string | undefined): Effect.Effect<ReadonlyArray<Found>, Failure> =>
  config === undefined ? search() : inFile(config)

export const counts = (server: Found, all: ReadonlyArray<Found>): boolean =>
  all.find(({ name }) => isSameName(name, server.name)) === server

/** Looks in `config`, or else everywhere. `hint` is the error for a name that is not there, if there is a better one. */
export const find = (name: string, config: string | undefined, hint?: string): Effect.Effect<Found, Failure> =>
  Effect.gen(function* () {
    const servers = yield* config === undefined ? search(name) : inFile(config)
    const found = servers.find((server) => isSameName(server.name, name))
    if (found) return found
    if (hint !== undefined) return yield* usage(hint)
    if (config === undefined && servers.length === 0) {
      return yield* usage(
        `"${name}" is not a URL, and no config file with servers was found to look it up in. ` +
          'Give a URL such as localhost:3001/mcp, a command such as "stdio:node server.js", or a file with --config.'
      )
    }
    const names = [...new Set(servers.map((server) => server.name))]
    const files = config === undefined ? [...new Set(servers.map(({ file }) => shownPath(file)))] : [config]
    const known =
      names.length > 0 ? `It has ${names.join(", ")}.` : 'Nothing is listed under "mcpServers" or "servers".'
    return yield* usage(`There is no server "${name}" in ${files.join(" or ")}. ${didYouMean(name, names, known)}`)
  })

export interface Overrides {
  /** The headers that flags replace, which may hold a variable that cannot be had. */
  readonly replaced?: ReadonlyArray<string>
  /** From `--env`. The entry's references see these, and they replace its own. */
  readonly env?: Readonly<Record<string, string>>
}

const without = (table: unknown, isDropped: (name: string) => boolean): unknown =>
  Predicate.isRecord(table) ? Record.filter(objectOr(table), (_, name) => !isDropped(name)) : table

export const entryOf = (server: Found, { env = {}, replaced = [] }: Overrides = {}): Effect.Effect<Entry, Failure> =>
  Effect.gen(function* () {
    if (isDisabled(server.given)) return yield* usage(`${placeOf(server)} is disabled. Enable it there to use it.`)
    // A URL from a stranger could carry off any variable.
    if (server.isAbove) yield* Effect.mapError(trusted(server.file, placeOf(server)), asUsage)
    const written = objectOr(server.given)
    const given = {
      ...written,
      headers: without(written.headers, (name) => replaced.includes(name.trim().toLowerCase())),
      env: without(written.env, (name) => Object.hasOwn(env, name))
    }
    return yield* Effect.mapError(settle({ ...server, given }, env), asUsage)
  })
