// What one user's request or reply does to the calls of others on a connection that they share.
import { Effect } from "#test/effect"
import { createServer as createHttpServer } from "node:http"
import { createServer } from "node:net"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { NodeMcpClient } from "../../src/index.js"
import * as NodeWire from "../../src/NodeWire.js"
import { build, eventually, listen } from "./harness.js"
import { ca, serveSecure, versions } from "./secure.js"

const wire = () => build(NodeWire.layer({ tls: { ca } }))
const post = { method: "POST", body: "{}" } as const
const version = (request, response) => response.end(request.httpVersion)
const both = { allowHTTP1: true, maxSendHeaderBlockLength: 1e6 }

describe("a large request", () => {
  it.each([
    ["one header", "", { authorization: "t".repeat(4100) }],
    ["many headers", "", Object.fromEntries(Array.from({ length: 130 }, (_, n) => [`x-${n}`, "0"]))],
    ["its URL", `/?${"q".repeat(4100)}`, {}]
  ])("by %s stays off the connection that others share", async (_, path, headers) => {
    const { url } = await serveSecure("2.0", version, both)
    const { send } = await wire()
    const texts = [await send(url), await send(url + path, { headers }), await send(url)].map(({ text }) => text)
    expect(texts).toEqual(["2.0", "1.1", "2.0"])
  })

  it("still reaches a server that has only HTTP/2", async () => {
    const { url } = await serveSecure("2.0", version)
    expect((await (await wire()).send(url, { headers: { authorization: "t".repeat(4100) } })).text).toBe("2.0")
  })
})

it.each([
  ["announces its length", (response, body) => response.writeHead(200, { "content-length": body.length }).end(body)],
  ["does not", (response, body) => response.end(body)]
])("a reply that fills a server's buffers and %s has its connection to itself", async (_, reply) => {
  const handle = (request, response) =>
    request.url === "/large" ? reply(response, Buffer.alloc(15 << 20)) : version(request, response)
  const { url } = await serveSecure("2.0", handle, both)
  const { send, start } = await wire()
  const large = start(`${url}/large`, post, {
    onChunk: (control) => large.size > 300_000 && large.size < 400_000 && control.pause()
  })
  await eventually(() => expect(large.size).toBeGreaterThan(300_000))
  expect((await send(url, post)).text).toBe("1.1")
})

it("a reply that ends an HTTP/2 connection is noticed, and harms nobody when it comes again", async () => {
  const handle = (request, response) => {
    if (request.url === "/open") response.write(request.httpVersion)
    else response.writeHead(200, { "x-long": "~".repeat(70_000) }).end()
  }
  const { url } = await serveSecure("2.0", handle, both)
  const { send, start } = await wire()
  expect((await send(url, post)).error).toMatchObject({
    delivery: "unknown",
    message: expect.stringContaining("64 KiB")
  })
  const other = start(`${url}/open`, post)
  expect((await send(url, post)).error?.message).toContain("64 KiB")
  await eventually(() => expect(other).toMatchObject({ text: "1.1", error: undefined }))
})

it("an idle connection gives way to a request that a server of one connection at a time keeps waiting", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date"] })
  onTestFinished(() => void vi.useRealTimers())
  const http = createHttpServer((_, response) => response.end("hi"))
  http.keepAliveTimeout = 0
  let last = Promise.resolve()
  const server = await listen(
    createServer({ pauseOnConnect: true }, (socket) => {
      void last.then(() => http.emit("connection", socket.resume()))
      last = new Promise((closed) => socket.on("close", closed))
    })
  )
  const { start } = await wire()
  const [first, second] = [start(server.url), start(server.url)]
  await Promise.race([first.over, second.over])
  vi.advanceTimersByTime(5000)
  expect([(await first.over).text, (await second.over).text]).toEqual(["hi", "hi"])
})

/** Two clients call in turn, and `answer` gets each call with the earlier ones. */
const calls = async (serve, answer, count) => {
  const seen = []
  const { url } = await serve(async (request, response) => {
    const { id, params } = JSON.parse(String(Buffer.concat(await request.toArray())))
    const reply = (result, head = {}) => JSON.stringify({ jsonrpc: "2.0", id, result, ...head })
    if (!params.name) return response.end(reply({ supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }))
    const own = reply({ content: [{ type: "text", text: params.name }] })
    seen.push({ id, own, port: request.socket.remotePort, tool: params.name })
    answer(response, seen.at(-1), seen)
  })
  const connect = NodeMcpClient.make({ url, tls: { ca }, listen: false, protocolVersion: "2026-07-28" })
  const got = await Effect.gen(function* () {
    const clients = [yield* connect, yield* connect]
    const call = (_, n) => clients[n % 2].callTool(`tool${n}`, {}, { safe: false })
    return yield* Effect.forEach(Array(count).fill(0), (_, n) => Effect.merge(call(_, n)))
  }).pipe(Effect.scoped, Effect.runPromise)
  return { got, seen }
}

const result = (n) => ({ content: [{ text: `tool${n}` }] })
const failure = ({ id }) => JSON.stringify({ jsonrpc: "2.0", id, error: { code: 1, message: "Ann's secret" } })
const events = { "content-type": "text/event-stream" }

it.each([
  ["result", (response, first) => response.end(first.own)],
  ["error", (response, first) => response.end(failure(first))],
  ["refusal", (response, first) => response.writeHead(400).end(failure(first))],
  ["streamed result", (response, first) => response.writeHead(200, events).end(`data: ${first.own}\n\n`)],
  ["streamed error", (response, first) => response.writeHead(200, events).end(`data: ${failure(first)}\n\n`)]
])("another call's %s reaches no caller, and its connection is left", async (_, stray) => {
  const answer = (response, call, [first, second]) =>
    call === second ? stray(response, first) : response.end(call.own)
  const { got, seen } = await calls((handle) => serveSecure("1.1", handle), answer, 3)
  const refused = { delivery: "unknown", message: expect.stringContaining("the reply to another request") }
  expect(got).toMatchObject([result(0), refused, result(2)])
  expect(seen.map(({ port }) => port === seen[0].port)).toEqual([true, true, false])
})

it("a connection is left after a refusal, which has no id to show whose it is", async () => {
  const answer = (response, call, [first]) => (call === first ? response.writeHead(400).end() : response.end(call.own))
  const { got, seen } = await calls((handle) => serveSecure("1.1", handle), answer, 2)
  expect([got, seen[0].port === seen[1].port]).toMatchObject([[{ status: 400 }, result(1)], false])
})

describe.each(versions)("a 421 in HTTP/%s", (version) => {
  const serve = (handle) => serveSecure(version, handle)

  it("is followed on another connection", async () => {
    const answer = (response, call, [first]) =>
      call.port === first.port ? response.writeHead(421).end() : response.end(call.own)
    expect((await calls(serve, answer, 1)).got).toMatchObject([result(0)])
  })

  it("is followed once, and not at all if it is the tool's own answer", async () => {
    const answer = (response, call) => response.writeHead(421).end(call.tool === "tool0" ? "" : failure(call))
    const { got, seen } = await calls(serve, answer, 2)
    expect(got).toMatchObject([{ status: 421, delivery: "not-run" }, { delivery: "answered" }])
    expect(seen.map(({ tool }) => tool)).toEqual(["tool0", "tool0", "tool1"])
  })
})

it.each([
  ["whole", (own) => own, result(0)],
  ["cut short", (own) => own.slice(0, -1), { _tag: "Io", delivery: "unknown" }]
])("JSON that is %s when its stream is reset counts as that", async (_, part, expected) => {
  const answer = (response, { own }) => response.write(part(own), () => response.stream.destroy(new Error("reset")))
  const serve = (handle) => serveSecure("2.0", handle)
  expect((await calls(serve, answer, 1)).got).toMatchObject([expected])
})
