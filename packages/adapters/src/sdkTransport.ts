import type { Command, CommonOptions, JsonObject, Options } from "effect-mcp-client/promise"
import { withPlainBounds } from "#hosts/model/integers"
import { readJson, writeJson } from "#internal/protocol/values/json"
import { spelled } from "#internal/protocol/values/largeIntegers"
import { isReply, isRequest, objectOr } from "#internal/protocol/messages"
import { reasonOf } from "#internal/protocol/values/text"
import { invalidOption } from "./Toolbox.js"

/** These belong to the client that the transport is given to. */
type ClientsOwn =
  | "cache"
  | "capabilities"
  | "clientInfo"
  | "listen"
  | "onElicit"
  | "onListRoots"
  | "onNotification"
  | "onSample"
  | "onStateChange"
  | "session"
  | "tasks"

interface SendOptions {
  readonly signal?: AbortSignal | undefined
  readonly requestSignal?: AbortSignal | undefined
  readonly relatedRequestId?: string | number | undefined
}

/** The `Transport` of the official `Client`, and the `MCPTransport` of `@ai-sdk/mcp`. */
export interface SdkTransport {
  start(): Promise<void>
  send(message: object, options?: SendOptions): Promise<void>
  /** Gives the calls under way a second, and ends the session. */
  close(): Promise<void>
  onmessage?(message: object): void
  onerror?(error: Error): void
  onclose?(): void
}

/** A running bridge. */
interface Relay {
  readonly send: (text: string) => void
  readonly close: () => Promise<void>
}

/** The client compiles the schemas of tools and forms, and wants plain JSON with numbers for bounds. */
const forClient = (message: JsonObject): JsonObject => {
  const { inputRequests, requestedSchema, tools } = objectOr(message.result ?? message.params)
  return tools || requestedSchema || inputRequests ? objectOr(spelled(withPlainBounds(message))) : message
}

class BridgedTransport implements SdkTransport {
  onmessage?(message: object): void
  onerror?(error: Error): void
  onclose?(): void

  readonly #open: (receive: (text: string) => void) => Promise<Relay>
  /** For each open request that has a signal, what stops listening to it. */
  readonly #watched = new Map<unknown, () => void>()
  #relay: Promise<Relay> | undefined
  #closing: Promise<void> | undefined

  constructor(open: (receive: (text: string) => void) => Promise<Relay>) {
    this.#open = open
  }

  async start(): Promise<void> {
    if (this.#relay) throw invalidOption("This transport has been started already. Give each client its own.")
    this.#relay = this.#open((text) => this.#receive(text))
    await this.#relay.catch((error: unknown) => {
      this.#relay = undefined
      throw error
    })
  }

  async send(message: object, options?: SendOptions): Promise<void> {
    const text = writeJson(message)
    const relay = await this.#relay
    if (!relay || this.#closing) throw invalidOption("The transport is not open, so nothing was sent.")
    const signal = options?.signal ?? options?.requestSignal
    const envelope = objectOr(message)
    signal?.throwIfAborted()
    relay.send(text)
    if (signal && isRequest(envelope)) this.#watch(envelope.id, signal, relay)
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#close().finally(() => {
      this.#relay = this.#closing = undefined
    }))
  }

  async #close(): Promise<void> {
    const relay = await this.#relay?.catch(() => undefined)
    if (!relay) return
    await relay.close()
    for (const stop of this.#watched.values()) stop()
    this.onclose?.()
  }

  /** `@ai-sdk/mcp` cancels by the signal alone, and sends no notification. */
  #watch(requestId: unknown, signal: AbortSignal, relay: Relay): void {
    const stop = () => {
      signal.removeEventListener("abort", cancel)
      this.#watched.delete(requestId)
    }
    const cancel = () => {
      stop()
      relay.send(writeJson({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } }))
    }
    signal.addEventListener("abort", cancel)
    this.#watched.set(requestId, stop)
  }

  #receive(text: string): void {
    const message = forClient(objectOr(readJson(text)))
    if (isReply(message)) this.#watched.get(message.id)?.()
    try {
      this.onmessage?.(message)
    } catch (error) {
      this.onerror?.(error instanceof Error ? error : new Error(reasonOf(error)))
    }
  }
}

/** A transport with this library's recovery, sign-in and wire. It takes what `connect` takes, and loads it on `start`. */
export const sdkTransport = <Target extends string | URL | Command>(
  target: Target,
  options?: Target extends Command ? Omit<CommonOptions, ClientsOwn> : Omit<Options, ClientsOwn>
): SdkTransport =>
  new BridgedTransport(async (receive) => (await import("#relay")).relay(target, options ?? {}, receive))
