/** The service over a roster. It knows nothing of how a server is reached. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { CallOptions, McpClient } from "effect-mcp-client/McpClient"
import type { CallError, InvalidOption } from "effect-mcp-client/McpError"
import type { CatalogStore, GroupOptions, McpServers } from "../McpServers.js"
import { isForModel } from "../model/offer.js"
import { invalidOption } from "#internal/protocol/errors"
import { Code, isObject } from "#internal/protocol/messages"
import type { CallToolResult, JsonObject, Tool } from "#internal/protocol/types"
import type { Catalog } from "./catalog.js"
import { isDisabled, theServer } from "./entry.js"
import type { Member } from "./Member.js"
import { mayOwn } from "./names.js"
import * as Policy from "./policy.js"
import { makeRoster, type Roster, type Servers } from "./Roster.js"
import { callingTool, parseCall, search, searchTool } from "./searchTools.js"
import { type Source, withoutCredentials } from "./source.js"
import type { FromServer } from "./types.js"

/** Checks an entry, and says how its server is reached. */
export type Describe<A> = (name: string, given: A) => Effect.Effect<Source, InvalidOption>

export const describeAll = <A>(
  entries: ReadonlyArray<readonly [string, A]>,
  describe: Describe<A>
): Effect.Effect<Servers, InvalidOption> =>
  Effect.forEach(
    entries.filter(([, given]) => !isDisabled(given)),
    ([name, given]) => Effect.map(describe(name, given), (source) => [name, source] as const)
  )

export const catalogIn = (store: CatalogStore | undefined): Effect.Effect<Catalog | undefined, InvalidOption> => {
  if (store === undefined) return Effect.succeed(undefined)
  if (typeof store?.get !== "function" || typeof store.set !== "function") {
    return invalidOption("catalog must be a store with get and set, or on Node the path of a file.")
  }
  return Effect.map(
    Effect.promise(() => import("./catalog.js")),
    ({ inStore }) => inStore(store)
  )
}

const problemWith = (options: GroupOptions, catalog: Catalog | undefined): string | undefined => {
  const callbacks = ["filter", "approve", "onNotification"] as const
  const callback = callbacks.find((name) => options[name] !== undefined && typeof options[name] !== "function")
  if (callback) return `${callback} must be a function.`
  const flag = (["pin", "search"] as const).find((name) => typeof (options[name] ?? false) !== "boolean")
  if (flag) return `${flag} must be true or false.`
  return options.pin && !catalog ? "pin compares tools with a catalog, so give the catalog option too." : undefined
}

const using = <A>(
  member: Member,
  use: (client: McpClient) => Effect.Effect<A, CallError>,
  options?: CallOptions
): Effect.Effect<A, CallError> =>
  Effect.scoped(Effect.flatMap(Effect.zipRight(member.hold, Policy.readyWithin(member, options)), use))

/** From every server that has the capability. One that is down or slow is left out, with a warning. */
const gather = <A>(
  { members, settle, wait }: Roster,
  capability: string,
  list: (client: McpClient) => Effect.Effect<Array<A>, CallError>
): Effect.Effect<Array<FromServer<A>>> => {
  const itemsOf = (member: Member): Effect.Effect<Array<A>, CallError> =>
    Effect.flatMap(member.definitions.listed ? Effect.void : settle([member]), () =>
      member.isDown || !member.definitions.listed?.capabilities.includes(capability)
        ? Effect.succeed([])
        : using(member, list)
    )
  const from = (member: Member) =>
    itemsOf(member).pipe(
      // Many servers with resources have no method for templates.
      Effect.catchIf(
        (error) => error._tag === "RpcError" && error.code === Code.methodNotFound,
        () => Effect.succeed([])
      ),
      Effect.timeout(wait || 5_000),
      Effect.catchAll(({ message }) =>
        Effect.as(Effect.logWarning(`${theServer(member.name)} did not list its ${capability}. ${message}`), [])
      ),
      Effect.map((items) => items.map((item) => ({ ...item, server: member.name })))
    )
  return Effect.suspend(() => Effect.forEach([...members.values()], from, { concurrency: "unbounded" })).pipe(
    Effect.map((lists) => lists.flat())
  )
}

const toolsOf = (roster: Roster, options: GroupOptions): Pick<McpServers, "listTools" | "callTool" | "originOf"> => {
  const { directory, members, settle } = roster
  const current = Effect.map(
    Effect.suspend(() => settle(members.values())),
    directory
  )
  const originOf: McpServers["originOf"] = (name) => {
    const route = directory().routes.get(name)
    return route && { server: route.server, tool: route.member.definitions.offered(route.tool) ?? route.tool }
  }
  const isAllowed = ({ name }: Tool): Effect.Effect<boolean> => {
    const origin = originOf(name)
    return origin ? Policy.passes(options, origin) : Effect.succeed(false)
  }

  /** A name that no list has may be new, or belong to a server that is down, whose failure then says more. */
  const routeOf = (name: string, call: CallOptions | undefined): Effect.Effect<Policy.Route, CallError> =>
    Effect.gen(function* () {
      const known = directory().routes.get(name)
      if (known) return known
      const owners = [...members.values()].filter((member) => mayOwn(member.name, name))
      const ask = (member: Member) => Effect.either(Policy.readyWithin(member, call, true))
      const asked = yield* Effect.forEach(owners, ask, { concurrency: "unbounded" })
      return directory().routes.get(name) ?? (yield* asked.find(Either.isLeft)?.left ?? Policy.noSuchTool(name))
    })

  const callTool = (name: string, args: JsonObject, call?: CallOptions): Effect.Effect<CallToolResult, CallError> =>
    Effect.gen(function* () {
      if (typeof name !== "string" || !isObject(args)) {
        return yield* invalidOption("Write callTool(name, args), with a string and an object.")
      }
      if (options.search && name === searchTool.name) return yield* search(args, (yield* current).offered, isAllowed)
      const isIndirect = options.search && name === callingTool.name
      const [target, targetArgs] = isIndirect ? yield* parseCall(args) : [name, args]
      const route = yield* routeOf(target, call)
      if (isIndirect && !isForModel(route.tool)) return yield* Policy.noSuchTool(target)
      return yield* Policy.callTool(options, target, route, targetArgs, call)
    })

  return {
    listTools: options.search
      ? Effect.sync(() => [searchTool, callingTool])
      : Effect.flatMap(current, ({ offered }) =>
          options.filter ? Effect.filter(offered, isAllowed) : Effect.succeed([...offered])
        ),
    callTool: (name, args, call) => callTool(name, args ?? {}, call),
    originOf
  }
}

/** `options` may hold more than the group's own, but no credential. */
export const makeGroup = <A>(
  servers: Servers,
  describe: Describe<A>,
  options: GroupOptions,
  catalog: Catalog | undefined
): Effect.Effect<McpServers<A>, InvalidOption, Scope.Scope> =>
  Effect.gen(function* () {
    const problem = problemWith(options, catalog)
    if (problem !== undefined) return yield* invalidOption(problem)
    yield* withoutCredentials(options)
    const roster = yield* makeRoster(options, catalog)
    const { onNotification } = options
    if (onNotification) {
      const reading = Stream.runForEach(yield* roster.subscribe, (notification) =>
        Effect.catchAllCause(
          Effect.suspend(() => onNotification(notification)),
          (cause) => Effect.logWarning("An MCP callback failed", cause)
        )
      )
      yield* Effect.forkScoped(Effect.interruptible(reading))
    }
    yield* roster.add(servers)

    const on = <B>(server: string, use: (client: McpClient) => Effect.Effect<B, CallError>, call?: CallOptions) =>
      Effect.flatMap(roster.member(server), (member) => using(member, use, call))
    const refreshed = (server: string) => Effect.tap(roster.member(server), (member) => member.ready(true))
    return {
      ...toolsOf(roster, options),
      status: roster.status,
      listResources: gather(roster, "resources", (client) => client.listResources),
      listResourceTemplates: gather(roster, "resources", (client) => client.listResourceTemplates),
      listPrompts: gather(roster, "prompts", (client) => client.listPrompts),
      readResource: (server, uri, call) => on(server, (client) => client.readResource(uri, call), call),
      getPrompt: (server, name, args, call) => on(server, (client) => client.getPrompt(name, args, call), call),
      notifications: Stream.unwrapScoped(roster.subscribe),
      subscribe: roster.subscribe,
      client: (server) =>
        Effect.flatMap(roster.member(server), (member) => Effect.zipRight(member.hold, member.ready())),
      refresh: (server) => Effect.asVoid(refreshed(server)),
      changes: (server) => Effect.map(refreshed(server), ({ definitions }) => definitions.changes()),
      accept: (server) =>
        Effect.flatMap(refreshed(server), ({ definitions }) =>
          Effect.map(definitions.accept(), () => roster.toolsChanged(server))
        ),
      add: (name, given) =>
        typeof name === "string"
          ? Effect.flatMap(describeAll([[name, given]], describe), roster.add)
          : invalidOption("Write add(name, entry): the first argument is a string."),
      remove: roster.remove
    }
  })
