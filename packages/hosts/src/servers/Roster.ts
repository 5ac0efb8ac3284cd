/** Who is in a group, how each stands, and the one list of their tools. */
import * as Context from "effect/Context"
import * as Effect from "#compat/Effect"
import * as Fiber from "#compat/Fiber"
import * as Latch from "#compat/Latch"
import * as Result from "#compat/Result"
import * as Schedule from "#compat/Schedule"
import type * as Scope from "effect/Scope"
import * as Stream from "#compat/Stream"
import * as Subscribable from "#compat/Subscribable"
import type { InvalidOption } from "effect-mcp-client/McpError"
import type { GroupOptions, Status } from "../McpServers.js"
import { StandIn } from "#internal/http/wires"
import { invalidOption } from "#internal/protocol/errors"
import type { Home } from "#internal/call/Call"
import { CallJournal } from "#internal/client/Journal"
import { Hub } from "#internal/listener/Hub"
import { NotificationCallback } from "#internal/listener/onNotification"
import { closeTogether } from "#internal/session/closeTogether"
import { Lifetime } from "#internal/runtime/Lifetime"
import { excerpt } from "#internal/protocol/values/text"
import type { Notification, Tool } from "#internal/protocol/types"
import { parseMillis, parseSettings, type TransportOptions } from "#internal/runtime/settings"
import type { Catalog } from "./catalog/catalog.js"
import { Definitions } from "./catalog/Definitions.js"
import { slotsIn } from "./catalog/slots.js"
import { theServer } from "./entry.js"
import { type Host, Member } from "./Member.js"
import { byName } from "./names.js"
import type { Route } from "./policy.js"
import type { Source } from "./source.js"
import type { FromServer } from "./types.js"

export type Servers = ReadonlyArray<readonly [name: string, source: Source]>

export interface Directory {
  /** Every tool that a server lists, held or not, by its name in the group. */
  readonly routes: ReadonlyMap<string, Route>
  /** What may be offered, under those names and before the filter. */
  readonly offered: ReadonlyArray<Tool>
}

export interface Roster extends Home {
  /** In milliseconds. */
  readonly wait: number
  readonly members: ReadonlyMap<string, Member>
  readonly status: Subscribable.Subscribable<Status>
  readonly subscribe: Effect.Effect<Stream.Stream<FromServer<Notification>>, never, Scope.Scope>
  directory(): Directory
  toolsChanged(server: string): void
  member(name: string): Effect.Effect<Member, InvalidOption>
  /** Waits until these servers' tools are current, or have had their `wait`. */
  settle(members: Iterable<Member>): Effect.Effect<void>
  add(servers: Servers): Effect.Effect<void, InvalidOption>
  remove(name: string): Effect.Effect<void, InvalidOption>
}

const backoff = Schedule.jitteredDelays(Infinity, (n) => Math.min(30_000, 250 * 2 ** n))

const directoryOf = (members: Iterable<Member>): Directory => {
  const routes = byName(
    [...members].flatMap((member) =>
      (member.definitions.listed?.tools ?? []).map((tool) => ({ member, server: member.name, tool }))
    )
  )
  const offered = [...routes].flatMap(([name, { member, tool }]) => {
    const definition = member.definitions.offered(tool)
    return definition ? [{ ...definition, name }] : []
  })
  return { routes, offered }
}

export const makeRoster = (
  options: GroupOptions & TransportOptions,
  catalog: Catalog | undefined
): Effect.Effect<Roster, InvalidOption, Scope.Scope> =>
  Effect.gen(function* () {
    const wait = options.wait === 0 ? 0 : yield* Effect.fromResult(parseMillis("wait", options.wait, 5_000))
    const idleTimeout = yield* Effect.fromResult(parseMillis("idleTimeout", options.idleTimeout, Infinity))
    const { closeTimeout, maxTimeout, onNotification, timeout } = options
    // A wrong timeout fails each server that takes it, and not the group.
    const settings = yield* Effect.fromResult(
      Result.orElse(parseSettings({ closeTimeout, maxTimeout, timeout }), () => parseSettings({}))
    )
    const lifetime = yield* Lifetime.make
    // A reader of the status gets the newest, so that a slow one holds nothing up.
    const readers = new Set<Latch.Latch>()
    let isLeft = false
    const members = new Map<string, Member>()
    let directory: Directory | undefined
    let status: Status | undefined
    let closed = false

    const hub = new Hub<FromServer<Notification>>({
      of: ({ server }) => server,
      mark: (gap, server) => ({ ...gap, server }),
      all: () => members.keys()
    })
    const callback = onNotification && new NotificationCallback(hub, lifetime, onNotification)

    const host: Host = {
      wait,
      idleTimeout,
      hub,
      shared: Context.pick(CallJournal, StandIn)(yield* Effect.context<never>()),
      fork: (effect) => lifetime.fork(effect),
      stateChanged: () => {
        status = undefined
        readers.forEach(Latch.openUnsafe)
      },
      toolsChanged: (server, announced) => {
        directory = undefined
        // A later subscriber has no list yet that this could outdate.
        if (!announced && hub.hasSubscribers)
          hub.publish({ jsonrpc: "2.0", method: "notifications/tools/list_changed", server }, 0)
      }
    }
    const statusNow = (): Status =>
      (status ??= Object.fromEntries([...members].map(([name, member]) => [name, member.state])))

    const member = (name: string): Effect.Effect<Member, InvalidOption> =>
      Effect.suspend(() => {
        const found = members.get(name)
        return found ? Effect.succeed(found) : invalidOption(`There is no server "${excerpt(String(name), 100)}".`)
      })

    const settle = (some: Iterable<Member>): Effect.Effect<void> =>
      Effect.suspend(() => {
        const waits = [...some].flatMap((member) => member.settled() ?? [])
        if (waits.length === 0) return Effect.void
        return Effect.ignore(Effect.timeout(Effect.interruptible(Effect.atOnce(waits, (one) => one)), wait))
      })

    const add = (servers: Servers): Effect.Effect<void, InvalidOption> =>
      Effect.gen(function* () {
        const slots = catalog ? yield* slotsIn(catalog, options.pin === true, servers, host.shared) : []
        const added = yield* Effect.forEach(servers, ([name, source], index) =>
          Effect.map(
            Lifetime.make,
            (own) => new Member(name, new Definitions(name, slots[index]), source, own, options.rejoin ?? backoff, host)
          )
        )
        const taken = added.find(({ name }) => members.has(name))
        if (taken) return yield* invalidOption(`${theServer(taken.name)} is there already. Remove it first.`)
        if (closed) return yield* invalidOption("The servers were closed, so none can be added.")
        for (const one of added) {
          members.set(one.name, one)
          if (one.definitions.listed) host.toolsChanged(one.name, false)
          one.begin()
        }
        host.stateChanged()
        yield* settle(added)
      })

    const remove = (name: string): Effect.Effect<void, InvalidOption> =>
      Effect.flatMap(member(name), (removed) => {
        members.delete(name)
        host.toolsChanged(name, false)
        return removed.close()
      })

    yield* Effect.addFinalizer(() =>
      Effect.gen(function* () {
        closed = true
        yield* lifetime.close(0)
        for (const one of members.values()) one.retire()
        const closing = yield* closeTogether(members.values(), (one, ending) => lifetime.fork(one.close(ending)))
        hub.end()
        if (callback) yield* callback.close(settings.closeTimeout)
        isLeft = true
        readers.forEach(Latch.openUnsafe)
        // Servers close in the group's lifetime, so that lasts until the last has.
        yield* Fiber.pollUnsafe(closing)
          ? lifetime.end()
          : Effect.forkDetach(Effect.andThen(Fiber.await(closing), lifetime.end()))
      })
    )

    // A reader gets the status as it stands, then the newest whenever it has changed, and last as it was left.
    const reading = Effect.acquireRelease(
      Effect.tap(Latch.make(true), (changed) => Effect.sync(() => readers.add(changed))),
      (changed) => Effect.sync(() => readers.delete(changed))
    )
    const steps = Effect.map(reading, (changed) =>
      Stream.fromEffectRepeat(Effect.map(changed.whenOpen(changed.close), () => ({ isLeft, status: statusNow() })))
    )
    const changes = Stream.unwrap(steps).pipe(
      Stream.takeUntil((step) => step.isLeft),
      Stream.map((step) => step.status),
      Stream.changesWith(Object.is)
    )
    return {
      lifetime,
      settings,
      wait,
      members,
      status: Subscribable.make({ get: Effect.sync(statusNow), changes }),
      subscribe: hub.subscribe,
      directory: () => (directory ??= directoryOf(members.values())),
      toolsChanged: (server) => host.toolsChanged(server, false),
      member,
      settle,
      add,
      remove
    }
  })
