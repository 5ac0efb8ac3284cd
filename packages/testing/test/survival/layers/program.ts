/** One user's program: the scenario's layers, built from public names alone. */
import { Cause, Context, Effect, Layer, Queue, Scope, Stream } from "#test/effect"
import {
  BearerAuth,
  Bridge,
  CallJournal,
  ChannelTransport,
  HttpTransport,
  McpClient,
  McpClientPool,
  type McpError,
  McpServers,
  type Protocol,
  Wire
} from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { sequential } from "../effect/index.js"
import { times } from "./scenario.js"
import type { Server } from "./server.js"
import { Caller, noteCallback, type Story, unlessStuck } from "./story.js"

/** What a tenant's calls and readers go through. */
export type Front = { readonly client: McpClient.McpClient } | { readonly group: McpServers.McpServers }

export type Program = <A, E>(
  tenant: string,
  work: (front: Front) => Effect.Effect<A, E>
) => Effect.Effect<A, E | McpError.CallError>

export interface World {
  readonly story: Story
  readonly server: Server
  readonly store: CallJournal.Store
}

const { url } = TestServer
const revisions = { session: "2025-11-25", stateless: "2026-07-28" } as const
const deadlines = { timeout: times.timeout, maxTimeout: times.maxTimeout }
const idleTimeout = 500

/**
 * A tenant's token is the tenant's name. A client that all share has the token `host`, and finds its callers' in their
 * context. If they give theirs as a header it has none, since a token of its own would replace them.
 */
const authOf = ({ scenario }: Story, owner: string | undefined) =>
  BearerAuth.layerEffect({
    token: Effect.flatMap(Caller, ({ tenant = "host" }) =>
      Effect.as(unlessStuck("token"), scenario.shared === "headers" ? undefined : (owner ?? tenant))
    ),
    refresh: () => Effect.sleep(50)
  })

const optionsOf = (story: Story) => ({
  checkOutput: story.scenario.checkOutput,
  onElicit: ({ message }: { readonly message: string }) =>
    noteCallback(story, "onElicit", message).pipe(
      Effect.andThen(unlessStuck("onElicit")),
      Effect.andThen(Effect.sleep(100)),
      Effect.as({ action: "accept", content: { job: message } } as const)
    )
})

const policyOf = (story: Story): McpServers.Options => ({
  filter: (tool) => Effect.as(unlessStuck("filter"), tool.name !== "barred"),
  approve: story.scenario.approve
    ? ({ args }) =>
        Effect.gen(function* () {
          const asked = yield* noteCallback(story, "approve", String(args.job))
          yield* unlessStuck("approve")
          if (asked.as?.plan.approval === "slow") yield* Effect.sleep(times.slowApproval)
          return (asked.approved = asked.as?.plan.approval !== "no")
        })
    : undefined
})

/** A bridge is another process: it shares no context with its host, and leaves when its input ends. */
const channelToBridge = ({ server, story }: World, owner: string | undefined) =>
  Effect.gen(function* () {
    const [input, output] = yield* Effect.all([
      Queue.unbounded<string, Cause.Done>(),
      Queue.unbounded<string, Cause.Done>()
    ])
    const transport = HttpTransport.layer({ url, ...deadlines }).pipe(
      Layer.provide([authOf(story, owner), Layer.succeed(Wire.Wire, server.wireOf(owner))])
    )
    yield* Bridge.run({
      incoming: Stream.fromQueue(input),
      send: (text) => Effect.asVoid(Queue.offer(output, text))
    }).pipe(
      Effect.provide(transport),
      Effect.ensuring(Queue.end(output)),
      Effect.updateContext((host: Context.Context<never>) => Context.only(host, Context.empty())),
      Effect.interruptible,
      Effect.forkDetach
    )
    yield* Effect.addFinalizer(() => Queue.end(input))
    const incoming: Stream.Stream<string> = Stream.fromQueue(output)
    return { send: (text: string) => Effect.asVoid(Queue.offer(input, text)), incoming }
  }).pipe(Effect.uninterruptible)

const clientOf = (world: World, owner: string | undefined, account: string | undefined) =>
  Effect.gen(function* () {
    const { server, story } = world
    const { bridge } = story.scenario
    const options = { ...optionsOf(story), account }
    if (bridge === null) {
      const wire = Layer.succeed(Wire.Wire, server.wireOf(owner))
      return yield* Effect.provide(McpClient.make({ url, ...deadlines, ...options }), [authOf(story, owner), wire])
    }
    const transport = yield* Layer.build(ChannelTransport.layer({ open: channelToBridge(world, owner), ...deadlines }))
    const protocolVersion: Protocol.Revision = revisions[bridge]
    return yield* Effect.provide(McpClient.makeTransport({ ...options, protocolVersion }), transport)
  })

const groupOf = ({ server, store, story }: World, owner: string | undefined) => {
  const { pin, thrifty } = story.scenario
  const auth = authOf(story, owner)
  return McpServers.make(
    { mcpServers: { shop: { url, auth, account: owner } } },
    {
      ...deadlines,
      ...optionsOf(story),
      ...policyOf(story),
      ...(pin && { pin, catalog: store }),
      ...(thrifty && { idleTimeout })
    }
  ).pipe(Effect.provideService(Wire.Wire, server.wireOf(owner)))
}

const inOwnScope = <A, E, R>(made: Effect.Effect<A, E, R>) =>
  Effect.flatMap(Effect.scope, (all) =>
    Effect.flatMap(Scope.fork(all, sequential), (scope) => Scope.provide(made, scope))
  )

/** A pool connects on first use. Any other layer connects here, for each of `tenants`. */
export const makeProgram = (
  world: World,
  tenants: ReadonlyArray<string>
): Effect.Effect<Program, unknown, Scope.Scope> =>
  Effect.gen(function* () {
    const { layer, shared, thrifty } = world.story.scenario
    if (layer === "pool") {
      const making = McpClientPool.make({
        connect: ({ account }) => clientOf(world, account, undefined),
        ...(thrifty && { capacity: 2, idleTimeout })
      })
      const pool = yield* inOwnScope(making)
      const use: Program = (account, work) => pool.use({ account, url }, (client) => work({ client }))
      return use
    }
    const frontOf = (owner: string | undefined): Effect.Effect<Front, unknown, Scope.Scope> =>
      layer === "group"
        ? Effect.map(groupOf(world, owner), (group) => ({ group }))
        : Effect.map(clientOf(world, owner, owner), (client) => ({ client }))
    const owners = new Set(tenants.map((tenant) => (shared ? undefined : tenant)))
    const connected = Effect.forEach(owners, (owner) =>
      Effect.map(inOwnScope(frontOf(owner)), (front) => [owner, front] as const)
    )
    const fronts = new Map(yield* connected)
    const use: Program = (tenant, work) => work(fronts.get(shared ? undefined : tenant)!)
    return use
  }).pipe(Effect.provide(CallJournal.layer(world.store)))

/** The headers that a call or a reader gives as its own. */
export const headersOf = ({ scenario }: Story, name: string, tenant: string): Record<string, string> => ({
  "x-call": name,
  ...(scenario.shared === "headers" && { authorization: `Bearer ${tenant}` })
})
