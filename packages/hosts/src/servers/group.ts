/** The service over a roster. It knows nothing of how a server is reached. */
import * as Effect from "#compat/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "#compat/Stream"
import type { CallOptions, McpClient } from "effect-mcp-client/McpClient"
import type { CallError, InvalidOption } from "effect-mcp-client/McpError"
import type { CatalogStore, GroupOptions, McpServers } from "../McpServers.js"
import { Call } from "#internal/call/Call"
import { promptResult } from "#internal/protocol/results"
import type { Inside } from "#internal/client/ConnectedClient"
import { promptCall, travel } from "#internal/client/path"
import { unlimited } from "#internal/runtime/Deadline"
import { invalidOption } from "#internal/protocol/errors"
import { Code } from "#internal/protocol/messages"
import { rejects, subjectOf, switchesIn } from "../switches/settings.js"
import { switchesOf, together } from "../switches/switches.js"
import type { Catalog } from "./catalog/catalog.js"
import { theServer } from "./entry.js"
import { tasksOf } from "./handles/tasks.js"
import { joinInstructions } from "./instructions.js"
import type { Member } from "./Member.js"
import { assign, reach } from "./reach.js"
import { makeRoster, type Roster, type Servers } from "./Roster.js"
import { toolsOf } from "./tools.js"
import { type Source, withoutCredentials } from "./source.js"
import type { FromServer } from "./types.js"

/** Checks an entry, and says how its server is reached. */
export type Describe<A> = (name: string, given: A) => Effect.Effect<Source, InvalidOption>

/** Without what is turned off, in an entry or in the `settings` that it stands among. */
export const describeAll = <A>(
  entries: ReadonlyArray<readonly [string, A]>,
  describe: Describe<A>,
  settings?: unknown
): Effect.Effect<Servers, InvalidOption> =>
  Effect.atOnce(
    entries.flatMap(([name, given]) => {
      const { allows, isOff } = together([switchesOf(given), switchesIn(settings, subjectOf(name, given))])
      if (isOff || rejects(settings, name)) return []
      return [Effect.map(describe(name, given), (source) => [name, { ...source, allows }] as const)]
    }),
    (described) => described
  )

export const catalogIn = (store: CatalogStore | undefined): Effect.Effect<Catalog | undefined, InvalidOption> => {
  if (store === undefined) return Effect.succeed(undefined)
  if (typeof store?.get !== "function" || typeof store.set !== "function") {
    return invalidOption("catalog must be a store with get and set, or on Node the path of a file.")
  }
  return Effect.map(
    Effect.promise(() => import("./catalog/catalog.js")),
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
        : Effect.scoped(Effect.flatMap(Effect.andThen(member.hold, member.ready()), list))
    )
  const from = (member: Member) =>
    itemsOf(member).pipe(
      // Many servers with resources have no method for templates.
      Effect.catchIf(
        (error) => error._tag === "RpcError" && error.code === Code.methodNotFound,
        () => Effect.succeed([])
      ),
      Effect.timeout(wait || 5_000),
      Effect.catch(({ message }) =>
        Effect.as(Effect.logWarning(`${theServer(member.name)} did not list its ${capability}. ${message}`), [])
      ),
      Effect.map((items) => items.map((item) => ({ ...item, server: member.name })))
    )
  return Effect.suspend(() => Effect.atOnce([...members.values()], from)).pipe(Effect.map((lists) => lists.flat()))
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
    yield* Effect.fromResult(withoutCredentials(options))
    const roster = yield* makeRoster(options, catalog)

    yield* roster.add(servers)

    const calling = <B>(
      server: string,
      method: string,
      given: CallOptions | undefined,
      use: (call: Call, client: Inside) => Effect.Effect<B, CallError>
    ) =>
      Effect.flatMap(roster.member(server), (member) =>
        Call.run(roster, method, given, (call) =>
          Effect.scoped(
            Effect.flatMap(Effect.andThen(assign(roster, member, call), reach(member, call)), (client) =>
              use(call, client)
            )
          )
        )
      )
    const refreshed = (server: string) => Effect.tap(roster.member(server), (member) => member.ready(true))
    return {
      ...toolsOf(roster, options),
      ...tasksOf(roster),
      status: roster.status,
      statusChanges: roster.status.changes,
      instructions: Effect.map(
        Effect.suspend(() => roster.settle(roster.members.values())),
        () => joinInstructions([...roster.members].map(([name, { definitions }]) => [name, definitions.instructions]))
      ),
      listResources: gather(roster, "resources", (client) => client.listResources),
      listResourceTemplates: gather(roster, "resources", (client) => client.listResourceTemplates),
      listPrompts: gather(roster, "prompts", (client) => client.listPrompts),
      readResource: (server, uri, given) =>
        calling(server, "resources/read", given, (call, { reader }) => reader.readIn(call, uri)),
      getPrompt: (server, name, args, given) =>
        calling(server, "prompts/get", given, (call, { requester }) =>
          Effect.flatMap(travel(call, promptCall(name, args), requester), promptResult)
        ),
      notifications: Stream.unwrap(roster.subscribe),
      subscribe: roster.subscribe,
      client: (server) =>
        Effect.flatMap(roster.member(server), (member) => Effect.andThen(member.hold, member.ready())),
      refresh: (server) => Effect.asVoid(refreshed(server)),
      changes: (server) => Effect.map(refreshed(server), ({ definitions }) => definitions.changes()),
      accept: (server) =>
        Effect.flatMap(refreshed(server), ({ definitions }) =>
          Effect.map(
            roster.lifetime.run("Accepting", unlimited, (deadline) => deadline.guard(definitions.accept())),
            () => roster.toolsChanged(server)
          )
        ),
      add: (name, given) =>
        typeof name === "string"
          ? Effect.flatMap(describeAll([[name, given]], describe), roster.add)
          : invalidOption("Write add(name, entry): the first argument is a string."),
      remove: roster.remove
    }
  })
