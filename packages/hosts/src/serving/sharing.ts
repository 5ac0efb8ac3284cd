/**
 * One client, lent to other processes in turn. They speak MCP to it, with four additions under `effect-mcp-client/`:
 * a request for what is kept, a request to stop, word of a lost state, and errors and gaps that arrive as they were.
 */
import * as Effect from "#compat/Effect"
import type * as Exit from "effect/Exit"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as ChannelTransport from "effect-mcp-client/ChannelTransport"
import * as McpClient from "effect-mcp-client/McpClient"
import * as Errors from "effect-mcp-client/McpError"
import type { Downstream } from "../bridge/Downstream.js"
import { asDeclined, notice } from "../bridge/envelopes.js"
import { declined, invalidOption } from "#internal/protocol/errors"
import { Code, gap, isGap, objectOr } from "#internal/protocol/messages"
import { isLogLevel } from "#internal/protocol/results"
import { describeServer, sessionRevisions } from "#internal/protocol/revisions"
import type { JsonObject, Notification } from "#internal/protocol/types"
import { ConnectedClient } from "#internal/client/ConnectedClient"
import { forwarding } from "#internal/listener/Hub"
import { limits } from "#internal/protocol/limits"
import { Backlog } from "./Backlog.js"
import { dismissal, type Questions } from "./Questions.js"
import type { Offering } from "./serve.js"

const Own = {
  about: "effect-mcp-client/about",
  stop: "effect-mcp-client/stop",
  lost: "effect-mcp-client/state-lost",
  gap: "effect-mcp-client/lender-gap",
  error: "effect-mcp-client/error"
} as const

/** Of the additions. A process of another version can still be stopped. */
const version = 2

export interface Lending {
  readonly questions: Questions

  /** For borrowers, to tell whether this is the client that they want. */
  readonly about: JsonObject
  /** Runs for each request that reaches the server, in the scope of its conversation. */
  readonly used: Effect.Effect<unknown, never, Scope.Scope>
  readonly stop: Effect.Effect<void>
  /** How often a local server's process has ended. In the stateless era, no session says so. */
  readonly endings: () => number
}

const asOwn = (one: Notification): Notification => (isGap(one) ? notice(Own.gap, { ...one.params }) : one)

export const lend = (client: McpClient.McpClient, { about, endings, questions, stop, used }: Lending): Offering => {
  const { hub, requester, subscriptions } = ConnectedClient.inside(client)
  const hosts = new Set<Downstream>()
  const losses = () => requester.core.known.generation + endings()
  /** The losses that borrowers have been told of. */
  let told = losses()
  /** A request that fails may be the one that the server died of, so the next borrower is told as well. */
  const tellOfLoss = (exit: Exit.Exit<unknown, unknown>) => {
    if (losses() === told) return
    for (const host of hosts) host.tell(notice(Own.lost))
    if (exit._tag === "Success") told = losses()
  }
  const done = <E>(effect: Effect.Effect<void, E>) => Effect.as(effect, {})
  const pass = (method: string, params: JsonObject, options: McpClient.CallOptions) => {
    const { arguments: args, level, name, uri } = params
    // The client does more for these than send them, and differently in each era.
    switch (method) {
      case "ping":
        return done(client.ping)
      case "tools/call":
        // A borrower forbids a second send of its own, and leaves that to this client.
        return client.callTool(String(name), objectOr(args), { ...options, safe: undefined })
      case "tools/list":
        return Effect.map(McpClient.fresh(client.listTools), (tools) => ({ tools }))
      case "logging/setLevel":
        return isLogLevel(level) ? done(client.setLogLevel(level)) : declined(Code.invalidParams, "No such level.")
      case "resources/subscribe":
        return done(client.subscribeResource(String(uri)))
      default:
        return client.request(method, params, options)
    }
  }
  return {
    questions,
    get server() {
      return client.server
    },
    forward: (host) =>
      Effect.gen(function* () {
        const { caughtUp, push } = new Backlog(host, hub.droppingFeed(limits.burstFrames), asOwn)
        yield* Effect.acquireRelease(
          Effect.sync(() => hub.attach(forwarding(push, () => undefined))),
          (subscriber) => Effect.sync(() => hub.detach(subscriber))
        )
        yield* Effect.acquireRelease(
          Effect.sync(() => hosts.add(host)),
          () => Effect.sync(() => hosts.delete(host))
        )
        yield* Effect.flatten(subscriptions.join())
        return caughtUp
      }),
    perform: (method, params, options) => {
      if (method === Own.about)
        return Effect.succeed({ version, about, server: client.server, hasLostState: losses() !== told })
      if (method === Own.stop) return done(stop)
      return Effect.onExit(Effect.andThen(used, pass(method, params, options)), (exit) =>
        Effect.sync(() => tellOfLoss(exit))
      )
    },
    decline: (error) =>
      error._tag === "RpcError" && error.delivery === "answered"
        ? error
        : { ...asDeclined(error), data: { [Own.error]: { ...error, message: error.message, cause: undefined } } }
  }
}

/** The lender's own error, in place of the reply that carried it. */
const revived = (error: Errors.CallError): Errors.CallError => {
  const fields = objectOr(error._tag === "RpcError" && objectOr(error.data)[Own.error])
  const kind = Object.entries(Errors).find(([tag]) => tag === fields._tag)?.[1]
  const made: unknown = kind && Reflect.construct(kind, [fields])
  return Errors.isMcpError(made) && made._tag !== "NoSessionYet" && made._tag !== "ToolError" ? made : error
}

const withGap = (one: Notification): Notification =>
  one.method === Own.gap ? gap(String(one.params?.reason), one.params) : one

type Lists = "listTools" | "listResources" | "listResourceTemplates" | "listPrompts"

type Calls = "callTool" | "readResource" | "getPrompt" | "setLogLevel" | "subscribeResource" | "ping"

/** The part of a client that can be lent. */
export type Borrowed = Pick<McpClient.McpClient, "server" | "state" | "subscribe" | Lists | Calls>

export interface Loan {
  readonly about: JsonObject
  /** Its process has ended or its session was replaced, and no borrower has used it since. */
  readonly hasLostState: boolean
  readonly client: Effect.Effect<Borrowed, Errors.InvalidOption>
  readonly stop: Effect.Effect<void, Errors.CallError>
}

export const borrow = (
  options: ChannelTransport.Options & McpClient.ClientOptions & { readonly onStateLost?: () => void }
): Effect.Effect<Loan, Errors.CallError, Scope.Scope> =>
  Effect.gen(function* () {
    const services = yield* ChannelTransport.make(options)
    const connecting = McpClient.makeTransport({ ...options, protocolVersion: sessionRevisions[0], cache: false })
    const client = yield* Effect.provide(connecting, services)
    const { hub, requester } = ConnectedClient.inside(client)
    hub.observe(
      ({ method, params }) => method === dismissal && requester.core.lifetime.fork(Effect.logWarning(params?.reason))
    )
    hub.observe(({ method }) => method === Own.lost && options.onStateLost?.())
    const told = yield* client.request(Own.about)
    const { info, protocolVersion, ...rest } = objectOr(told.server)
    const own = Effect.mapError(revived)
    const borrowed: Borrowed = {
      server: describeServer(String(protocolVersion), { ...rest, serverInfo: info }),
      state: client.state,
      subscribe: Effect.map(client.subscribe, (all) =>
        Stream.map(
          Stream.filter(all, ({ method }) => method !== dismissal && method !== Own.lost),
          withGap
        )
      ),
      listTools: own(client.listTools),
      listResources: own(client.listResources),
      listResourceTemplates: own(client.listResourceTemplates),
      listPrompts: own(client.listPrompts),
      ping: own(client.ping),
      // Whether a call may be sent again is for the lender's client to judge, and it has.
      callTool: (name, args, call) => own(client.callTool(name, args, { ...call, safe: false })),
      readResource: (uri, call) => own(client.readResource(uri, call)),
      getPrompt: (name, args, call) => own(client.getPrompt(name, args, call)),
      setLogLevel: (level) => own(client.setLogLevel(level)),
      subscribeResource: (uri) => own(client.subscribeResource(uri))
    }
    return {
      about: objectOr(told.about),
      hasLostState: told.hasLostState === true,
      client:
        told.version === version
          ? Effect.succeed(borrowed)
          : invalidOption(
              "The server is kept running by another version of this package. Stop it, and start it again."
            ),
      stop: Effect.asVoid(client.request(Own.stop))
    }
  })
