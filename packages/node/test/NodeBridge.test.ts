import { Effect, expect, Fiber, it, Layer } from "#test/effect"
import * as HttpTransport from "effect-mcp-client/HttpTransport"
import { NodeBridge } from "effect-mcp-client/node"
import { TestServer } from "effect-mcp-client/testing"
import { PassThrough, Readable } from "node:stream"
import { text } from "node:stream/consumers"

const transport = Layer.provide(HttpTransport.layer({ url: TestServer.url }), TestServer.layerWire())

const ping = (id: string) => JSON.stringify({ jsonrpc: "2.0", id, method: "ping" })

it.live.each([1, 7, 1000])("reads lines in chunks of %i bytes, and refuses one that is too long", (size) =>
  Effect.gen(function* () {
    const bytes = Buffer.from(`${ping("é")}\r\n\n${ping("x".repeat(200))}\n${ping("no newline")}`)
    const starts = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => index * size)
    const input = Readable.from(starts.map((start) => bytes.subarray(start, start + size)))
    const output = new PassThrough()
    yield* NodeBridge.run({ input, output, maxMessageSize: 100 })
    const lines = (yield* Effect.promise(() => text(output.end()))).trimEnd().split("\n")
    const replies = lines.map((line) => JSON.parse(line)).map(({ error, id }) => `${id} ${error?.code ?? "ok"}`)
    expect(replies.sort()).toEqual(["no newline ok", "null -32700", "é ok"])
  }).pipe(Effect.provide(transport))
)

it.live("ends when its output breaks, though its input stays open", () =>
  Effect.gen(function* () {
    const [input, output] = [new PassThrough(), new PassThrough()]
    output.once("data", () => output.destroy(new Error("EPIPE")))
    const bridge = yield* Effect.forkChild(NodeBridge.run({ input, output }))
    input.write(`${ping("1")}\n`)
    expect(yield* Fiber.await(bridge)).toMatchObject({ _tag: "Success" })
  }).pipe(Effect.provide(transport))
)
