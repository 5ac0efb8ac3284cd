import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type * as McpClient from "effect-mcp-client/McpClient"
import type * as P from "effect-mcp-client/Protocol"
import { attempt, run, runtime } from "./run.js"
import type { Abortable, CallOptions, Client, State } from "./types.js"

const effectOptions = (options: CallOptions | undefined): McpClient.CallOptions | undefined => {
  if (!options) return undefined
  const { headers, maxTimeout, meta, onProgress, safe, timeout } = options
  return {
    headers,
    maxTimeout,
    meta,
    safe,
    timeout,
    onProgress: onProgress && ((progress) => attempt(() => onProgress(progress)))
  }
}

/** Runs each member of the Effect client. */
export class PromiseClient implements Client {
  readonly #client: McpClient.McpClient
  readonly #scope: Scope.CloseableScope
  #closing: Promise<void> | undefined

  constructor(client: McpClient.McpClient, scope: Scope.CloseableScope) {
    this.#client = client
    this.#scope = scope
  }

  get server(): P.ServerDescription {
    return this.#client.server
  }

  get state(): State {
    return Effect.runSync(this.#client.state.get)
  }

  listTools(options?: Abortable): Promise<Array<P.Tool>> {
    return run(this.#client.listTools, options?.signal)
  }

  callTool(name: string, args?: P.JsonObject, options?: CallOptions): Promise<P.CallToolResult> {
    return run(this.#client.callTool(name, args, effectOptions(options)), options?.signal)
  }

  listResources(options?: Abortable): Promise<Array<P.Resource>> {
    return run(this.#client.listResources, options?.signal)
  }

  listResourceTemplates(options?: Abortable): Promise<Array<P.ResourceTemplate>> {
    return run(this.#client.listResourceTemplates, options?.signal)
  }

  readResource(uri: string, options?: CallOptions): Promise<P.ReadResourceResult> {
    return run(this.#client.readResource(uri, effectOptions(options)), options?.signal)
  }

  subscribeResource(uri: string, options?: Abortable): Promise<void> {
    return run(this.#client.subscribeResource(uri), options?.signal)
  }

  unsubscribeResource(uri: string, options?: Abortable): Promise<void> {
    return run(this.#client.unsubscribeResource(uri), options?.signal)
  }

  listPrompts(options?: Abortable): Promise<Array<P.Prompt>> {
    return run(this.#client.listPrompts, options?.signal)
  }

  getPrompt(name: string, args?: Readonly<Record<string, string>>, options?: CallOptions): Promise<P.GetPromptResult> {
    return run(this.#client.getPrompt(name, args, effectOptions(options)), options?.signal)
  }

  complete(params: P.CompleteParams, options?: CallOptions): Promise<P.Completion> {
    return run(this.#client.complete(params, effectOptions(options)), options?.signal)
  }

  setLogLevel(level: P.LogLevel, options?: Abortable): Promise<void> {
    return run(this.#client.setLogLevel(level), options?.signal)
  }

  ping(options?: Abortable): Promise<void> {
    return run(this.#client.ping, options?.signal)
  }

  rootsChanged(options?: Abortable): Promise<void> {
    return run(this.#client.rootsChanged, options?.signal)
  }

  request(method: string, params?: P.JsonObject, options?: CallOptions): Promise<P.JsonObject> {
    return run(this.#client.request(method, params, effectOptions(options)), options?.signal)
  }

  notify(method: string, params?: P.JsonObject, options?: Abortable): Promise<void> {
    return run(this.#client.notify(method, params), options?.signal)
  }

  notifications(): AsyncIterable<P.Notification> {
    return Stream.toAsyncIterableRuntime(this.#client.notifications, runtime)
  }

  async subscribe(): Promise<AsyncIterable<P.Notification>> {
    const scope = await run(Scope.fork(this.#scope, ExecutionStrategy.sequential))
    const stream = await run(Scope.extend(this.#client.subscribe, scope))
    return Stream.toAsyncIterableRuntime(Stream.ensuring(stream, Scope.close(scope, Exit.void)), runtime)
  }

  saveSession(): Promise<P.SavedSession> {
    return run(this.#client.saveSession)
  }

  detach(): Promise<P.SavedSession> {
    return run(this.#client.detach)
  }

  close(): Promise<void> {
    return (this.#closing ??= run(Scope.close(this.#scope, Exit.void)))
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }
}
