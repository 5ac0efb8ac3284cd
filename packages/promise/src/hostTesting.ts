/** The test server for `/v4/testing`, as Promises. Like `host.ts`, it names only plain types. */
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type * as P from "effect-mcp-client/Protocol"
import type { TestServer } from "effect-mcp-client/testing"
import { objectOr } from "#internal/protocol/messages"
import * as Network from "#testing/Network"
import { declined } from "#testing/rpc"
import * as Server from "#testing/Server"
import type * as Plain from "#testing/types"
import { testWire } from "./client/open.js"
import { run } from "./run.js"

export interface Call {
  progress(progress: P.Progress): Promise<void>
  log(level: P.LogLevel, data: unknown): Promise<void>
  ask(method: string, params: P.JsonObject | undefined, signal: AbortSignal): Promise<P.JsonObject>
}

export interface Tool extends Partial<P.Tool> {
  readonly name: string
  /** A rejection is a defect. */
  readonly run?: (
    args: P.JsonObject,
    call: Call,
    signal: AbortSignal
  ) => Promise<{ readonly result: string | P.CallToolResult } | { readonly failure: unknown }>
}

export type Response = Plain.Response<AsyncIterable<string | Uint8Array>>

export type Fault = Plain.Fault<number, Response>

export type Options = Plain.Options<Tool, Fault>

export interface Controls {
  requests(): Promise<ReadonlyArray<Plain.Request>>
  runs(): Promise<ReadonlyArray<Plain.Run>>
  connections(): Promise<number>
  awaitListener(signal: AbortSignal): Promise<void>
  notify(method: string, params?: P.JsonObject): Promise<void>
  setTools(tools: ReadonlyArray<Tool>): Promise<void>
  requireToken(token: string | undefined): Promise<void>
  inject(faults: ReadonlyArray<Fault>): Promise<void>
  clearFaults(): Promise<void>
  disconnect(): Promise<void>
  expireSessions(): Promise<void>
  restart(): Promise<void>
}

export interface Started<A> {
  readonly controls: A
  /** Goes among the options of `connect` or `connectAll`. */
  readonly options: object
  close(): Promise<void>
}

export interface NamedControls {
  get(name: string): Controls
  readonly config: { readonly mcpServers: Readonly<Record<string, { readonly url: string }>> }
}

/** Effect 4 has no class of ours to fail with, so the tag and the code make an `RpcError`. */
const failureOf = (failure: unknown): unknown => {
  const { _tag, code, data, message } = objectOr(failure)
  return _tag === "RpcError" && typeof code === "number" ? declined(code, String(message), data) : failure
}

const callOf = (call: TestServer.Call): Call => ({
  progress: (progress) => run(call.progress(progress)),
  log: (level, data) => run(call.log(level, data)),
  ask: (method, params, signal) => run(call.ask(method, params), signal)
})

const toolOf = ({ run: start, ...tool }: Tool): TestServer.Tool => ({
  ...tool,
  ...(start && {
    run: (args, call) =>
      Effect.flatMap(
        Effect.promise((signal) => start(args, callOf(call), signal)),
        (outcome) => ("result" in outcome ? Effect.succeed(outcome.result) : Effect.fail(failureOf(outcome.failure)))
      )
  })
})

const responseOf = ({ body = "", ...response }: Response): TestServer.Response => ({
  ...response,
  body: typeof body === "string" ? body : Stream.fromAsyncIterable(body, (error) => error)
})

const faultOf = ({ respond, ...fault }: Fault): TestServer.Fault => ({
  ...fault,
  ...(respond && { respond: (request) => responseOf(typeof respond === "function" ? respond(request) : respond) })
})

const optionsOf = ({ faults = [], tools = [], ...options }: Options): TestServer.Options => ({
  ...options,
  tools: tools.map(toolOf),
  faults: faults.map(faultOf)
})

const controlsOf = (server: TestServer.TestServer): Controls => ({
  requests: () => run(server.requests),
  runs: () => run(server.runs),
  connections: () => run(server.connections),
  awaitListener: (signal) => run(server.awaitListener, signal),
  notify: (method, params) => run(server.notify(method, params)),
  setTools: (tools) => run(server.setTools(tools.map(toolOf))),
  requireToken: (token) => run(server.requireToken(token)),
  inject: (faults) => run(server.inject(...faults.map(faultOf))),
  clearFaults: () => run(server.clearFaults),
  disconnect: () => run(server.disconnect),
  expireSessions: () => run(server.expireSessions),
  restart: () => run(server.restart)
})

const started = <A>(make: Effect.Effect<{ controls: A; wire: object }, never, Scope.Scope>): Promise<Started<A>> =>
  run(
    Effect.flatMap(Scope.make(), (scope) =>
      Effect.map(Scope.extend(make, scope), ({ controls, wire }) => ({
        controls,
        options: { [testWire]: wire },
        close: () => run(Scope.close(scope, Exit.void))
      }))
    )
  )

export const start = (options: Options): Promise<Started<Controls>> =>
  started(Effect.map(Server.make(optionsOf(options)), ({ server, wire }) => ({ controls: controlsOf(server), wire })))

export const startAll = (
  servers: Readonly<Record<string, Options & { readonly url?: string | URL }>>
): Promise<Started<NamedControls>> => {
  const all = Object.fromEntries(Object.entries(servers).map(([name, options]) => [name, optionsOf(options)]))
  return started(
    Effect.map(Network.make(all), ({ controls: { config, get }, wire }) => ({
      controls: { config, get: (name) => controlsOf(get(name)) },
      wire
    }))
  )
}
