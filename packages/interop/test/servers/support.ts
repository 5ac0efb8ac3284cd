import { Cause, Effect, Exit, ManagedRuntime, Stream } from "effect"
import { McpClient } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import {
  type CallOptions,
  type CallToolResult,
  type Client,
  connect,
  type Notification
} from "effect-mcp-client/promise"
import { expect, onTestFinished } from "vitest"
import type { Running } from "../../src/servers/index.js"

type Options = Pick<
  NonNullable<Parameters<typeof connect>[1]>,
  "onElicit" | "onSample" | "onListRoots" | "protocolVersion"
>

/** The unbundled Effect client behind the facade's signatures, so that one suite tests both. */
const connectEffect = async (url: string, options: Options) => {
  const { onElicit, onListRoots, onSample, protocolVersion } = options
  const runtime = ManagedRuntime.make(
    NodeMcpClient.layer({
      url,
      protocolVersion,
      onElicit: onElicit && ((params) => Effect.promise(async (signal) => onElicit(params, { signal }))),
      onSample: onSample && ((params) => Effect.promise(async (signal) => onSample(params, { signal }))),
      onListRoots: onListRoots && (() => Effect.promise(async () => onListRoots()))
    })
  )
  const run = async <A, E>(effect: Effect.Effect<A, E>, signal?: AbortSignal) => {
    const exit = await Effect.runPromiseExit(effect, signal && { signal })
    if (Exit.isSuccess(exit)) return exit.value
    throw Exit.isInterrupted(exit) ? signal?.reason : Cause.squash(exit.cause)
  }
  const client = await run(Effect.provide(McpClient.McpClient, runtime))
  const lifted = ({ onProgress, timeout }: CallOptions = {}): McpClient.CallOptions => ({
    timeout,
    onProgress: onProgress && ((progress) => Effect.sync(() => void onProgress(progress)))
  })
  return {
    server: client.server,
    listTools: () => run(client.listTools),
    callTool: (name, args?, options?) => run(client.callTool(name, args, lifted(options)), options?.signal),
    listResources: () => run(client.listResources),
    listResourceTemplates: () => run(client.listResourceTemplates),
    readResource: (uri) => run(client.readResource(uri)),
    subscribeResource: (uri) => run(client.subscribeResource(uri)),
    unsubscribeResource: (uri) => run(client.unsubscribeResource(uri)),
    listPrompts: () => run(client.listPrompts),
    getPrompt: (name, args?) => run(client.getPrompt(name, args)),
    complete: (params) => run(client.complete(params)),
    setLogLevel: (level) => run(client.setLogLevel(level)),
    ping: () => run(client.ping),
    rootsChanged: () => run(client.rootsChanged),
    request: (method, params?) => run(client.request(method, params)),
    subscribe: () =>
      new Promise<AsyncIterable<Notification>>((resolve) => {
        const subscribed = Effect.map(client.subscribe, (stream) => resolve(Stream.toAsyncIterable(stream)))
        Effect.runFork(Effect.scoped(Effect.andThen(subscribed, Stream.runDrain(client.state.changes))))
      }),
    close: () => runtime.dispose()
  } satisfies Partial<Client>
}

export const apis = ["Effect", "the facade"] as const

/** Connects until the test ends. */
export const open = async (
  api: (typeof apis)[number],
  url: string,
  options: Options = {}
): ReturnType<typeof connectEffect> => {
  const client = await (api === "Effect" ? connectEffect(url, options) : connect(url, options))
  onTestFinished(() => client.close())
  return client
}

/** Keeps a server until the test ends. */
export const started = async <Server extends Running>(starting: Promise<Server>): Promise<Server> => {
  const server = await starting
  onTestFinished(server.stop)
  return server
}

/** A list that fills with the client's notifications. */
export const collect = async (client: Pick<Client, "subscribe">): Promise<Array<Notification>> => {
  const heard: Array<Notification> = []
  const notifications = await client.subscribe()
  void (async () => {
    for await (const notification of notifications) heard.push(notification)
  })()
  return heard
}

export const textOf = ({ content }: CallToolResult): string =>
  content.map((part) => (part.type === "text" ? part.text : "")).join("")

export const eventually = <A>(read: () => A) => expect.poll(read, { timeout: 30_000, interval: 10 })
