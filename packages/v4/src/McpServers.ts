/** Many servers behind one service, in Effect 4. */
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import * as Facade from "#promise"
import type * as P from "effect-mcp-client/Protocol"
import type * as S from "#hosts/servers/types"
import { acquire, runner } from "./bridge.js"
import { configOf, groupOf, groupOptions, tracksCallers } from "./group.js"
import type { CallOptions, ClientOptions, McpClient, McpError } from "./McpClient.js"
import { testWire } from "./options.js"

export type { FromServer, Origin, ToolCall, ToolChange } from "#hosts/servers/types"

export type State = S.ServerState<McpError>

/** Each server's state, by its name. */
export type Status = Readonly<Record<string, State>>

type EntryOptions = Omit<ClientOptions, "oauth"> &
  S.EntryOptions & { readonly oauth?: boolean | (Facade.OAuthOptions & S.HostOAuth) | undefined }

/** An entry of `mcpServers`. It takes the options of a client. */
export type Entry = EntryOptions &
  ({ readonly url: string | URL } | (Facade.Command & { readonly envFile?: string | undefined }))

/** The servers by name, or the path of a host's configuration file. */
export type Config = S.Config<Entry> | string | URL

/** Any `KeyValueStore` is one. */
export interface CatalogStore {
  get(key: string): Effect.Effect<string | undefined, unknown>
  set(key: string, value: string): Effect.Effect<unknown, unknown>
}

type Verdict = boolean | Effect.Effect<boolean, unknown>

type Shared = Exclude<keyof Facade.ServersOptions & keyof ClientOptions, "onNotification">

/** A client's options among these apply to every server whose entry does not say otherwise. */
export interface Options
  extends
    Pick<ClientOptions, Shared | "retry" | "resume" | "reconnect">,
    Pick<Facade.ServersOptions, "pin" | "search" | "onStderr"> {
  /** How long connecting, and a list, wait for a slow server. It joins later. 5 seconds. */
  readonly wait?: Duration.Input | undefined
  /** When to try a failed server again. By default after 250 ms, doubling up to 30 seconds, without end. */
  readonly rejoin?: Schedule.Schedule<unknown, McpError> | undefined
  /** Stops a server that has had no work for this long. The next call starts it again. */
  readonly idleTimeout?: Duration.Input | undefined
  /** A file or a store that keeps the servers' tools, so that a later run can list them with no server started. */
  readonly catalog?: string | URL | CatalogStore | undefined
  /** A tool that does not pass is neither listed nor run. */
  readonly filter?: ((tool: P.Tool, server: string) => Verdict) | undefined
  /** Asked before each call, which runs only on `true`. */
  readonly approve?: ((call: S.ToolCall) => Verdict) | undefined
  readonly onNotification?:
    ((notification: S.FromServer<P.Notification>) => Effect.Effect<unknown, unknown>) | undefined
  /** More options for one server, over those of its entry. */
  readonly serverOptions?:
    ((server: string) => (EntryOptions & Omit<Facade.Command, "command" | "args">) | undefined) | undefined
}

type Call<A> = Effect.Effect<A, McpError>

export interface McpServers {
  readonly status: Effect.Effect<Status>
  /** The status, then each new one, until the scope closes. */
  readonly statusChanges: Stream.Stream<Status>

  /** The tools of all servers, each named `server__tool`. With `search`, it is `search_tools` and `call_tool`. */
  readonly listTools: Effect.Effect<Array<P.Tool>>
  /** Starts the tool's server if it is not running. What policy refuses fails with `Authorization`, as `not-run`. */
  callTool(name: string, args?: P.ToolArguments, options?: CallOptions): Call<P.CallToolResult>
  /** The server, and the tool under its own name, that a listed name stands for. */
  originOf(name: string): S.Origin | undefined

  readonly listResources: Effect.Effect<Array<S.FromServer<P.Resource>>>
  readonly listResourceTemplates: Effect.Effect<Array<S.FromServer<P.ResourceTemplate>>>
  readResource(server: string, uri: string, options?: CallOptions): Call<P.ReadResourceResult>
  readonly listPrompts: Effect.Effect<Array<S.FromServer<P.Prompt>>>
  getPrompt(
    server: string,
    name: string,
    args?: Readonly<Record<string, string>>,
    options?: CallOptions
  ): Call<P.GetPromptResult>

  /** What the servers volunteer. A server that joins or leaves is announced as a change of its tools. */
  readonly notifications: Stream.Stream<S.FromServer<P.Notification>>

  /** One server's own client, which is kept running until the scope closes. Policy does not apply to it. */
  client(server: string): Effect.Effect<McpClient, McpError, Scope.Scope>
  /** Starts a server now, or tries it again, and lists its tools anew. */
  refresh(server: string): Call<void>
  /** With `pin`, how the server's tools now differ from the catalog. */
  changes(server: string): Call<Array<S.ToolChange>>
  /** Takes a server's definitions into the catalog: those that `changes` last showed, or else the current ones. */
  accept(server: string): Call<void>

  add(name: string, entry: Entry): Call<void>
  /** Closes the server. Its calls that are under way fail. */
  remove(name: string): Call<void>
}

export const McpServers: Context.Service<McpServers, McpServers> = Context.Service("effect-mcp-client/v4/McpServers")

/** Connects to many servers side by side. It fails only for a wrong entry or option, or a damaged catalog. */
export const make = (config: Config, options: Options = {}): Effect.Effect<McpServers, McpError, Scope.Scope> =>
  Effect.gen(function* () {
    const runUntil = yield* runner
    const wire = yield* testWire
    const { run, servers } = yield* acquire(async (signal) => {
      const run = runUntil(signal)
      const servers = await Facade.connectAll(configOf(config, run), { ...groupOptions(options, run), ...wire, signal })
      return { run, servers, close: () => servers.close() }
    })
    return groupOf(servers, run, tracksCallers(config, options))
  })

export const layer = (config: Config, options?: Options): Layer.Layer<McpServers, McpError> =>
  Layer.effect(McpServers, make(config, options))
