/** `Bridge` for a host that speaks over standard input and output, a line for each message. */
import * as Effect from "#compat/Effect"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import * as Stream from "#compat/Stream"
import * as Bridge from "effect-mcp-client/Bridge"
import type { Services } from "effect-mcp-client/ChannelTransport"
import type { Readable, Writable } from "node:stream"
import { LineSplitter } from "./stdio/lines.js"

export interface Options extends Omit<Bridge.Options, "incoming" | "send"> {
  /** Standard input, unless given. */
  readonly input?: Readable | undefined
  /** Standard output, unless given. */
  readonly output?: Writable | undefined
  /** The most bytes in one line from the host. 128 MiB. */
  readonly maxMessageSize?: number | undefined
  /** Gets each line for the host, and gives the one to write. */
  readonly rewrite?: ((line: string) => string) | undefined
}

const tooLong = (limit: number): string =>
  JSON.stringify({
    jsonrpc: "2.0",
    id: null,
    error: { code: -32700, message: `That line is longer than the limit of ${limit} bytes.` }
  })

/** The next bytes, or none at the end. Between two calls the input is not read. */
const read = (input: Readable): Effect.Effect<Uint8Array | undefined> =>
  Effect.callback((resume) => {
    const events = ["readable", "end", "close"]
    const stop = () => events.forEach((event) => input.off(event, attempt))
    const attempt = () => {
      const bytes: Uint8Array | null = input.read()
      if (bytes === null && input.readable) return
      stop()
      resume(Effect.succeed(bytes ?? undefined))
    }
    for (const event of events) input.on(event, attempt)
    attempt()
    return Effect.sync(stop)
  })

const write = (output: Writable, text: string): Effect.Effect<void> =>
  Effect.callback((resume) => {
    if (output.write(`${text}\n`)) resume(Effect.void)
    else output.once("drain", () => resume(Effect.void))
  })

/** Relays until the input ends or either pipe breaks, and then ends the session. */
export const run = (options: Options = {}): Effect.Effect<void, never, Services> =>
  Effect.suspend(() => {
    const { input = process.stdin, maxMessageSize = 128 * 1024 * 1024, output = process.stdout } = options
    const splitter = new LineSplitter(maxMessageSize)
    const send = (text: string) => write(output, options.rewrite?.(text) ?? text)
    const linesIn = (bytes: Uint8Array | undefined) => {
      const lines = bytes ? splitter.push(bytes) : splitter.end()
      if (!bytes && lines.length === 0) return Effect.fail(Option.none())
      const whole = lines.filter((line) => typeof line === "string")
      const overlong = lines.filter((line) => typeof line !== "string")
      return Effect.as(
        Effect.forEach(overlong, () => send(tooLong(maxMessageSize))),
        whole
      )
    }
    const incoming = Stream.fromBatches(Effect.flatMap(read(input), linesIn))
    // The listeners stay, since a write may yet fail after the bridge has ended.
    const broken = Effect.callback<void>((resume) => {
      for (const pipe of [input, output]) pipe.on("error", () => resume(Effect.void))
    })
    // An interrupted race does not wait for its runners, and the bridge must end before its transport does.
    return Effect.acquireUseRelease(
      Effect.forkChild(Effect.interruptible(Bridge.run({ ...options, incoming, send }))),
      (bridge) => Effect.raceFirst(broken, Fiber.join(bridge)),
      Fiber.interrupt
    )
  })
