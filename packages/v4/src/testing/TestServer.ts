/** An MCP server of either era, in memory. It stands in for the network, so all of the client above it is real. */
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Stream from "effect/Stream"
import type * as P from "effect-mcp-client/Protocol"
import type * as Plain from "#testing/types"
import * as McpClient from "../McpClient.js"
import * as McpServers from "../McpServers.js"
import { TestWire } from "../options.js"
import { start, startAll } from "./start.js"

export type { Cut, Prompt, Request, Resource, Run } from "#testing/types"

/** What a running tool can send ahead of its result. */
export interface Call {
  /** Sent only if the caller asked for progress. */
  progress(progress: P.Progress): Effect.Effect<void>
  /** Sent only if the client's log level lets it through. */
  log(level: P.LogLevel, data: unknown): Effect.Effect<void>
  /**
   * Asks the client, for instance with `elicitation/create`. In the stateless era the tool stops here, and runs again
   * from its start once the answer is in.
   */
  ask(method: string, params?: P.JsonObject): Effect.Effect<P.JsonObject, McpClient.McpError>
}

export interface Tool extends Partial<P.Tool> {
  readonly name: string
  /**
   * A string is a text result. Failing with `{ _tag: "RpcError", code, message }` declines the request; any other
   * failure is a result with `isError`. Without `run`, the tool gives back its arguments as JSON text.
   */
  readonly run?: (args: P.JsonObject, call: Call) => Effect.Effect<string | P.CallToolResult, unknown>
}

/** An HTTP response, sent as written. */
export type Response = Plain.Response<Stream.Stream<string | Uint8Array, unknown>>

/** A request meets the oldest fault that matches it, and no other. */
export type Fault = Plain.Fault<Duration.Input, Response>

export type Options = Plain.Options<Tool, Fault>

/** The server's controls. */
export interface TestServer {
  /** Every request so far, oldest first. */
  readonly requests: Effect.Effect<ReadonlyArray<Plain.Request>>
  /** Every start of a tool so far, oldest first. */
  readonly runs: Effect.Effect<ReadonlyArray<Plain.Run>>
  /** How many exchanges have neither ended nor been aborted. */
  readonly connections: Effect.Effect<number>
  /** Waits until a client has a stream open for `notify`. */
  readonly awaitListener: Effect.Effect<void>
  /** Pushes a notification to each client that listens for it. */
  notify(method: string, params?: P.JsonObject): Effect.Effect<void>
  /** Replaces the tools, and announces the change. */
  setTools(tools: ReadonlyArray<Tool>): Effect.Effect<void>
  /** From now on, answers 401 to a request without this bearer token. `undefined` lets everyone in. */
  requireToken(token: string | undefined): Effect.Effect<void>
  inject(...faults: ReadonlyArray<Fault>): Effect.Effect<void>
  /** Withdraws the faults that are left. */
  readonly clearFaults: Effect.Effect<void>
  /** Breaks every open connection. Sessions, and the tools that run in them, live on. */
  readonly disconnect: Effect.Effect<void>
  /** Forgets every session, stops its tools and ends its streams. The stateless era has none. */
  readonly expireSessions: Effect.Effect<void>
  /** `disconnect` and `expireSessions` at once. */
  readonly restart: Effect.Effect<void>
}

export const TestServer: Context.Service<TestServer, TestServer> = Context.Service("effect-mcp-client/v4/TestServer")

/** An address to give a client. The server answers at any other as well. */
export const url = "http://mcp.test/mcp"

/** The server's controls. A client that is made under this Layer reaches the server in place of the network. */
export const layerWire = (options: Options = {}): Layer.Layer<TestServer> =>
  Layer.effectContext(
    Effect.map(start(options), ({ controls, wire }) => Context.add(Context.make(TestServer, controls), TestWire, wire))
  )

/** The server's controls and a real client that has connected to it. */
export const layer = (
  options: Options = {},
  client: McpClient.ClientOptions & { readonly url?: string | URL } = {}
): Layer.Layer<McpClient.McpClient | TestServer, McpClient.McpError> =>
  Layer.provideMerge(McpClient.layer({ url, ...client }), layerWire(options))

/** Servers by name. Each answers at its `url`, or else at an address made from its name. */
export type All = Readonly<Record<string, Options & { readonly url?: string | URL }>>

/** The controls of several servers. */
export interface TestServers {
  /** Throws for a name that is not among them. */
  get(name: string): TestServer
  /** Their addresses, as `McpServers` takes them. */
  readonly config: { readonly mcpServers: Readonly<Record<string, { readonly url: string }>> }
}

export const TestServers: Context.Service<TestServers, TestServers> = Context.Service(
  "effect-mcp-client/v4/TestServers"
)

/** Several servers' controls. A client that is made under this Layer reaches each by its address, and nothing else. */
export const layerAllWire = (servers: All): Layer.Layer<TestServers> =>
  Layer.effectContext(
    Effect.map(startAll(servers), ({ controls, wire }) =>
      Context.add(Context.make(TestServers, controls), TestWire, wire)
    )
  )

/** Several servers' controls, and a real `McpServers` over them. */
export const layerAll = (
  servers: All,
  options?: McpServers.Options
): Layer.Layer<McpServers.McpServers | TestServers, McpClient.McpError> =>
  Layer.provideMerge(
    Layer.unwrap(Effect.map(Effect.service(TestServers), ({ config }) => McpServers.layer(config, options))),
    layerAllWire(servers)
  )
