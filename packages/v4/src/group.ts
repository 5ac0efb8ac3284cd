/** A group of the facade as one of Effect 4. Whatever is malformed is passed on as it is, for the group to refuse. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Stream from "effect/Stream"
import type * as Facade from "effect-mcp-client/promise"
import { acquire, attempt, errorOf, type Run, streamOf } from "./bridge.js"
import { calling, clientOf } from "./client.js"
import type { CatalogStore, Config, Entry, McpServers, Options, State } from "./McpServers.js"
import { budget, connectOptions, hasHandlers, millis } from "./options.js"

const entryOf = (entry: Entry, run: Run): Facade.ServerEntry =>
  Object.assign({}, entry, connectOptions({ ...entry }, run))

const isPath = (value: unknown): value is string | URL => typeof value === "string" || value instanceof URL

const entriesOf = (config: Exclude<Config, string | URL>): Readonly<Record<string, Entry>> =>
  Predicate.hasProperty(config, "mcpServers") ? config.mcpServers : config?.servers

export const configOf = (config: Config, run: Run): Facade.ServersConfig => {
  if (isPath(config)) return config
  const entries = entriesOf(config)
  return { mcpServers: Predicate.isObject(entries) ? Record.map(entries, (entry) => entryOf(entry, run)) : entries }
}

const verdictOf = <Args extends Array<unknown>>(
  judge: ((...args: Args) => boolean | Effect.Effect<boolean, unknown>) | undefined,
  run: Run
): ((...args: Args) => boolean | Promise<boolean>) | undefined =>
  typeof judge === "function"
    ? (...args) => {
        const verdict = judge(...args)
        return Effect.isEffect(verdict) ? run(verdict) : verdict
      }
    : judge

/** The group saves its catalog as it closes, by when its signal has aborted. */
const storeOf = (store: CatalogStore, run: Run): Facade.CatalogStore => ({
  get: (key) => run(store.get(key), new AbortController().signal),
  set: (key, value) => run(store.set(key, value), new AbortController().signal)
})

export const groupOptions = (options: Options, run: Run): Facade.ServersOptions => {
  const { approve, catalog, filter, idleTimeout, onNotification, rejoin, serverOptions, wait, ...shared } = options
  return {
    ...connectOptions(shared, run),
    ...(rejoin && { rejoin: budget(rejoin, run) }),
    wait: millis(wait),
    idleTimeout: millis(idleTimeout),
    catalog: isPath(catalog) || !Predicate.hasProperty(catalog, "get") ? catalog : storeOf(catalog, run),
    filter: verdictOf(filter, run),
    approve: verdictOf(approve, run),
    onNotification: onNotification && ((notification) => run(onNotification(notification))),
    serverOptions: serverOptions && ((server) => connectOptions(serverOptions(server) ?? {}, run))
  }
}

/** Whether a call may bring a callback, which then has to run as that call's caller. */
export const tracksCallers = (config: Config, options: Options): boolean =>
  Boolean(options.approve ?? options.filter ?? options.serverOptions) ||
  [options, ...(isPath(config) ? [] : Object.values(entriesOf(config)))].some(hasHandlers)

const stateOf = (state: Facade.ServerState): State =>
  "cause" in state ? { ...state, cause: errorOf(state.cause) } : state

export const groupOf = (servers: Facade.Servers, run: Run, tracks: boolean): McpServers => {
  const call = calling(() => tracks)
  return {
    status: Effect.sync(() => Record.map(servers.status, stateOf)),
    statusChanges: Stream.map(streamOf(servers.statusChanges()), Record.map(stateOf)),
    listTools: Effect.orDie(call((given) => servers.listTools(given))),
    callTool: (name, args, options) => call((given) => servers.callTool(name, args, given), options),
    originOf: (name) => servers.originOf(name),
    listResources: Effect.orDie(call((given) => servers.listResources(given))),
    listResourceTemplates: Effect.orDie(call((given) => servers.listResourceTemplates(given))),
    readResource: (server, uri, options) => call((given) => servers.readResource(server, uri, given), options),
    listPrompts: Effect.orDie(call((given) => servers.listPrompts(given))),
    getPrompt: (server, name, args, options) => call((given) => servers.getPrompt(server, name, args, given), options),
    notifications: streamOf(servers.notifications()),
    client: (server) =>
      Effect.map(
        acquire((signal) => servers.client(server, { signal })),
        (client) => clientOf(client, tracks)
      ),
    refresh: (server) => call((given) => servers.refresh(server, given)),
    changes: (server) => call((given) => servers.changes(server, given)),
    accept: (server) => call((given) => servers.accept(server, given)),
    add: (name, entry) =>
      attempt(() => {
        tracks ||= hasHandlers({ ...entry })
        return servers.add(name, entryOf(entry, run))
      }),
    remove: (name) => attempt(() => servers.remove(name))
  }
}
