/** The configured servers, as the library's group. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ClientOptions } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { GroupOptions, McpServers, Status } from "effect-mcp-client/McpServers"
import { invalidOption } from "#internal/protocol/errors"
import { isDisabled } from "#hosts/servers/entry"
import { makeGroup } from "#hosts/servers/group"
import { type Source, sourceOf, unusable } from "#hosts/servers/source"
import { textsIn } from "#node/config/dialects"
import { catalogOf } from "#node/servers/group"
import { bridgesAll, circular, namesItself } from "../config/cycles.js"
import { counts, find, findAll, type Found } from "../config/lookup.js"
import { connect } from "../connection/connect.js"
import { type Flags, forOneServer } from "../connection/flags.js"
import { targetFor, withEnv } from "../connection/target.js"
import { explain } from "../failures/advice.js"
import { type Failure, usage } from "../failures/failure.js"
import { objectOr } from "../input/json.js"

export interface Options extends GroupOptions, Pick<ClientOptions, "onElicit"> {
  /** Without names, every server that is enabled. */
  readonly names?: ReadonlyArray<string>
  readonly catalog?: string
  /** For the local servers. */
  readonly env?: Readonly<Record<string, string>>
}

/** A server that cannot be used fails alone. None opens a browser unasked, since there may be many. */
const sourceFor = (server: Found, flags: Flags, { env = {}, onElicit }: Options): Effect.Effect<Source, Failure> =>
  Effect.match(namesItself(server) ? circular(server.name) : targetFor(server, flags, "never"), {
    onFailure: ({ message }) => unusable(invalidOption(message)),
    onSuccess: (target) =>
      sourceOf(
        { ...target.options, account: flags.account },
        // Some servers list fewer tools to a client that takes no questions, and pins must not depend on who asks.
        connect(withEnv(target, env), { onElicit: onElicit ?? (() => Effect.succeed({ action: "cancel" })) })
      )
  })

/** Gemini and Codex let an entry choose among its server's tools. */
const entryAllows = (server: Found | undefined, tool: string): boolean => {
  const { excludeTools, includeTools } = objectOr(server?.given)
  return !textsIn(excludeTools).includes(tool) && (!Array.isArray(includeTools) || includeTools.includes(tool))
}

export const chosen = (flags: Flags, names: ReadonlyArray<string> = []): Effect.Effect<ReadonlyArray<Found>, Failure> =>
  Effect.gen(function* () {
    if (names.length > 0) return yield* Effect.forEach(new Set(names), (name) => find(name.trim(), flags.config))
    const flag = forOneServer(flags)
    if (flag) return yield* usage(`${flag} is for one server. Put it in that server's entry.`)
    const all = yield* findAll(flags.config)
    const servers = all.filter((server) => counts(server, all) && !isDisabled(server.given) && !bridgesAll(server))
    return servers.length > 0
      ? servers
      : yield* usage("No enabled server was found. See emcp servers, or give --config.")
  })

export const openGroup = (
  flags: Flags,
  options: Options
): Effect.Effect<McpServers<never>, CallError | Failure, Scope.Scope> =>
  Effect.gen(function* () {
    const { catalog, env: _, filter = () => true, names, ...rest } = options
    const servers = yield* chosen(flags, names)
    const flag = servers.length > 1 && forOneServer(flags)
    if (flag) return yield* usage(`${flag} is for one server. Put it in that server's entry.`)
    const sources = yield* Effect.forEach(servers, (server) =>
      Effect.map(sourceFor(server, flags, options), (source) => [server.name, source] as const)
    )
    const byName = new Map(servers.map((server) => [server.name, server]))
    const allows: GroupOptions["filter"] = (tool, server) =>
      entryAllows(byName.get(server), tool.name) && filter(tool, server)
    const closed = () => invalidOption("No server can be added.")
    return yield* makeGroup<never>(sources, closed, { ...rest, filter: allows }, yield* catalogOf(catalog))
  })

/** What is wrong with a server, if anything. */
export const troubleOf = (name: string, state: Status[string]): string | undefined => {
  if (state._tag !== "Failed" && state._tag !== "SignInRequired") return undefined
  const { cause, remedy } = explain(state.cause)
  return `${name}: ${cause}${remedy ? ` ${remedy}` : ""}`
}
