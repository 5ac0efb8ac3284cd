/** A client of the facade as one of Effect 4. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type * as Facade from "effect-mcp-client/promise"
import type * as P from "effect-mcp-client/Protocol"
import { acquire, attempt, callers, resumableStreamOf, runner, streamOf } from "./bridge.js"
import { extensionsOf } from "./extensions.js"
import type { CallOptions, McpClient, McpError } from "./McpClient.js"
import { callOptions, stateOf } from "./options.js"

export const Fresh: Context.Reference<boolean> = Context.Reference("effect-mcp-client/v4/Fresh", {
  defaultValue: () => false
})

type Call<A> = Effect.Effect<A, McpError>

export type Calling = <A>(start: (options: Facade.CallOptions) => Promise<A>, options?: CallOptions) => Call<A>

/** Only a client with handlers tracks its callers, since on Node 20 that slows every Promise of the process. */
export const calling = (hasHandlers: () => boolean): Calling => {
  const asCaller = <A>(start: (signal: AbortSignal) => Promise<A>) =>
    Effect.flatMap(Effect.context<never>(), (context) =>
      attempt(hasHandlers() ? (signal) => callers.run(context, start, signal) : start)
    )
  return (start, options) =>
    options === undefined
      ? asCaller((signal) => start({ signal }))
      : Effect.flatMap(runner, (run) => asCaller((signal) => start(callOptions(options, run(signal), signal))))
}

export const clientOf = (client: Facade.Client, hasHandlers: boolean): McpClient => {
  const call = calling(() => hasHandlers)
  const read = <A>(start: (options: Facade.CallOptions & { fresh: boolean }) => Promise<A>, options?: CallOptions) =>
    Effect.flatMap(Effect.service(Fresh), (fresh) => call((given) => start({ ...given, fresh }), options))

  function startTool(
    name: string,
    args: P.ToolArguments | undefined,
    options: CallOptions & { readonly questions: "return" }
  ): Call<P.ToolStep>
  function startTool(name: string, args?: P.ToolArguments, options?: CallOptions): Call<P.StartedTool>
  function startTool(name: string, args?: P.ToolArguments, options?: CallOptions): Call<P.ToolStep> {
    return call((given) => client.startTool(name, args, given), options)
  }

  const subscribe = Effect.map(Effect.orDie(acquire((signal) => client.subscribe({ signal }))), resumableStreamOf)
  return {
    ...extensionsOf(client, call, read),
    get server() {
      return client.server
    },
    state: Effect.sync(() => stateOf(client.state)),
    listTools: read((given) => client.listTools(given)),
    liveTools: Effect.map(
      acquire((signal) => client.liveTools({ signal })),
      (live) => ({ get: Effect.promise(() => live.get()), changes: streamOf(live) })
    ),
    callTool: (name, args, options) => call((given) => client.callTool(name, args, given), options),
    tool: (name, schemas) => {
      const typed = client.tool(name, schemas)
      return (args, options) => call((given) => typed(args, given), options)
    },
    startTool,
    resumeTool: (handle, answers, options) => call((given) => client.resumeTool(handle, answers, given), options),
    unknownCalls: call((given) => client.unknownCalls(given)),
    settleCall: (key, outcome) => call((given) => client.settleCall(key, outcome, given)),
    awaitTask: (handle, options) => call((given) => client.awaitTask(handle, given), options),
    getTask: (handle, options) => call((given) => client.getTask(handle, given), options),
    cancelTask: (handle, options) => call((given) => client.cancelTask(handle, given), options),
    listResources: read((given) => client.listResources(given)),
    listResourceTemplates: read((given) => client.listResourceTemplates(given)),
    readResource: (uri, options) => read((given) => client.readResource(uri, given), options),
    subscribeResource: (uri) => call((given) => client.subscribeResource(uri, given)),
    unsubscribeResource: (uri) => call((given) => client.unsubscribeResource(uri, given)),
    listPrompts: read((given) => client.listPrompts(given)),
    getPrompt: (name, args, options) => call((given) => client.getPrompt(name, args, given), options),
    complete: (params, options) => call((given) => client.complete(params, given), options),
    setLogLevel: (level) => call((given) => client.setLogLevel(level, given)),
    ping: call((given) => client.ping(given)),
    rootsChanged: call((given) => client.rootsChanged(given)),
    request: (method, params, options) => call((given) => client.request(method, params, given), options),
    notify: (method, params) => call((given) => client.notify(method, params, given)),
    notifications: Stream.unwrap(subscribe),
    subscribe,
    saveSession: attempt(() => client.saveSession()),
    detach: attempt(() => client.detach())
  }
}
