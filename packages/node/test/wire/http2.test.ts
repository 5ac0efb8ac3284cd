// What is particular to HTTP/2. The contract, TLS and proxy tests run over it too.
import type { Control } from "effect-mcp-client/Wire"
import { execFile } from "node:child_process"
import { constants, createSecureServer, type SecureServerOptions, type ServerHttp2Stream } from "node:http2"
import { connect, createServer } from "node:net"
import { setTimeout } from "node:timers/promises"
import { createServer as createTlsServer } from "node:tls"
import { promisify } from "node:util"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import * as NodeWire from "../../src/NodeWire.js"
import { build, eventually, listen, mirror } from "./harness.js"
import { authority, ca, identity, serveSecure } from "./secure.js"

const wire = (options?: NodeWire.Options) => build(NodeWire.layer({ tls: { ca }, ...options }))
const post = { method: "POST", body: "{}" } as const

/** `handle` gets each stream, with its path. */
const serveStreams = async (handle: (stream: ServerHttp2Stream, path: string) => void, more?: SecureServerOptions) => {
  const paths: Array<string> = []
  const server = createSecureServer({ ...identity, ...more }).on("stream", (stream, { ":path": path = "" }) => {
    paths.push(path)
    stream.on("error", () => {}).resume()
    handle(stream, path)
  })
  const listening = await listen(server)
  return { ...listening, paths, url: `https://127.0.0.1:${listening.port}` }
}

/** Leaves the stream open on `/long`. */
const answer = (stream: ServerHttp2Stream, path: string) => {
  stream.respond()
  if (path === "/long") stream.write(path)
  else stream.end(path)
}

const fakeTicks = () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date"] })
  onTestFinished(() => void vi.useRealTimers())
  return async (seconds: number) => {
    for (let passed = 0; passed < seconds; passed += 5) await setTimeout(20).then(() => vi.advanceTimersByTime(5000))
  }
}

describe("the choice of version", () => {
  it.each([
    [{}, "2.0"],
    [{ http2: false }, "1.1"],
    [{ keepAlive: false }, "1.1"]
  ])("with %j is %s", async (options, version) => {
    const { url } = await serveSecure("2.0", (request, reply) => reply.end(request.httpVersion), { allowHTTP1: true })
    await (await wire()).send(url)
    expect((await (await wire(options)).send(url)).text).toBe(version)
  })

  it("gives requests that waited for HTTP/2 a connection each when the server has none", async () => {
    const server = await serveSecure("1.1", (_, response) => response.write("open"))
    const { start } = await wire()
    const streams = Array.from({ length: 5 }, () => start(server.url))
    await eventually(() => expect(streams.map(({ text }) => text).join("")).toBe("open".repeat(5)))
    expect(server.accepted()).toBe(5)
  })

  it("turns to HTTP/1.1 once a server has required it", async () => {
    const server = await serveSecure("2.0", () => {}, { allowHTTP1: true })
    server.server.on("request", (request, response) =>
      request.stream ? request.stream.close(constants.NGHTTP2_HTTP_1_1_REQUIRED) : response.end("1.1")
    )
    const { send } = await wire()
    expect([(await send(server.url, post)).text, (await send(server.url, post)).text, server.accepted()]).toEqual([
      "1.1",
      "1.1",
      2
    ])
  })

  it("turns to HTTP/1.1 after ENHANCE_YOUR_CALM, without sending that request again", async () => {
    const server = await serveSecure("2.0", () => {}, { allowHTTP1: true })
    server.server.on("request", (request, response) =>
      request.stream ? request.stream.close(constants.NGHTTP2_ENHANCE_YOUR_CALM) : response.end("1.1")
    )
    const { send } = await wire()
    expect([await send(server.url, post), await send(server.url, post)]).toMatchObject([
      { error: { delivery: "unknown" } },
      { text: "1.1" }
    ])
  })

  it("sends Host as the authority, and leaves out what HTTP/2 bars", async () => {
    const { url } = await serveSecure("2.0", mirror)
    const { json } = await (await wire()).send(url, { headers: { host: "mcp.test", te: "gzip", "x-name": "é" } })
    expect(json.headers).toMatchObject({ ":authority": "mcp.test", "x-name": "é" })
  })
})

describe("sharing", () => {
  it("carries the requests and streams of several wires on one connection, until the last closes", async () => {
    const server = await serveStreams(answer)
    const [first, second] = [await wire(), await wire({ tls: { ca: Buffer.from(ca) } })]
    const long = second.start(`${server.url}/long`)
    const calls = Array.from({ length: 32 }, (_, n) => (n % 2 ? first : second).send(`${server.url}/${n}`, post))
    expect((await Promise.all(calls)).map(({ text }) => text)).toEqual(calls.map((_, n) => `/${n}`))
    await first.close()
    expect((await second.send(server.url)).text).toBe("/")
    expect([server.accepted(), long.calls]).toEqual([1, ["head", "chunk"]])
    await second.close()
    await eventually(() => expect(server.open.size).toBe(0))
  })

  it("keeps identities apart", async () => {
    const whoAsks = (stream: ServerHttp2Stream) => answer(stream, stream.session.socket.getPeerCertificate().subject.CN)
    const server = await serveStreams(whoAsks, { ca, requestCert: true })
    for (const name of ["alice", "bob"]) {
      expect((await (await wire({ tls: { ca, ...authority.client(name) } })).send(server.url)).text).toBe(name)
    }
  })

  it("goes on with a dial that its first request has left, and fails all who wait on one that fails", async () => {
    const server = await serveStreams(answer)
    const { send, start } = await wire()
    const [leaving, staying] = [start(`${server.url}/leaving`), start(`${server.url}/staying`)]
    leaving.control.abort()
    await staying.over
    expect([server.paths, server.accepted()]).toEqual([["/staying"], 1])
    const rude = await listen(createServer((socket) => socket.destroy()))
    const failed = await Promise.all([1, 2, 3].map(() => send(`https://127.0.0.1:${rude.port}`)))
    expect([failed.map(({ error }) => error?.delivery), rude.accepted()]).toEqual([Array(3).fill("not-run"), 1])
  })

  it.each(["TLSv1.2", "TLSv1.3"] as const)("opens more when long streams fill the limit, on %s", async (maxVersion) => {
    const server = await serveStreams(answer, { maxVersion, settings: { maxConcurrentStreams: 2 } })
    const { send, start } = await wire()
    const streams = Array.from({ length: 6 }, () => start(`${server.url}/long`))
    await eventually(() => expect(streams.map(({ text }) => text)).toEqual(Array(6).fill("/long")))
    expect(server.accepted()).toBe(3)
    expect([(await send(server.url, post)).text, server.accepted()]).toEqual(["/", 4])
  })

  it("lets slow readers stall only their own streams", async () => {
    const size = 6 << 20
    const server = await serveStreams((stream, path) => answer(stream, path === "/big" ? "x".repeat(size) : path), {
      maxSessionMemory: 1000
    })
    const { send, start } = await wire()
    const slow = Array.from({ length: 5 }, () => start(`${server.url}/big`, {}, { onHead: (it) => it.pause() }))
    expect((await send(`${server.url}/big`)).size).toBe(size)
    expect([slow.map(({ calls }) => calls.at(-1)), server.accepted()]).toEqual([Array(5).fill("head"), 1])
    for (const { control } of slow) control.resume()
    for (const { over } of slow) expect((await over).size).toBe(size)
  })

  it("sends a large body beside other requests", async () => {
    const { url } = await serveSecure("2.0", mirror, { maxSessionMemory: 1000 })
    const { send } = await wire()
    await send(url)
    const bodies = ["x".repeat(12 << 20), "small"]
    const replies = await Promise.all(bodies.map((body) => send(url, { method: "POST", body })))
    expect(replies.map(({ json }) => json.body.length)).toEqual(bodies.map(({ length }) => length))
  })
})

describe("resets", () => {
  it("moves a refused stream once, and then reports that it did not run", async () => {
    let refusals = 1
    const server = await serveStreams((stream, path) =>
      refusals-- > 0 ? stream.close(constants.NGHTTP2_REFUSED_STREAM) : answer(stream, path)
    )
    const { send } = await wire()
    expect((await send(server.url, post)).text).toBe("/")
    refusals = Infinity
    expect((await send(server.url, post)).error).toMatchObject({ reason: "broken", delivery: "not-run" })
    expect(server.paths).toHaveLength(4)
  })

  // These come as raw frames, since Node's server ends a stream before it resets it.
  const frame = (type: number, flags: number, stream: number, ...words: Array<number>) => {
    const bytes = Buffer.from([
      0,
      0,
      words.length * 4,
      type,
      flags,
      0,
      0,
      0,
      stream,
      ...Array(words.length * 4).fill(0)
    ])
    words.forEach((word, n) => bytes.writeUInt32BE(word, 9 + n * 4))
    return bytes
  }
  const head = Buffer.from([0, 0, 1, 1, 4, 0, 0, 0, 1, 0x88])
  const reset = (code: number) => frame(3, 0, 1, code)
  const goaway = (lastId: number, code: number) => frame(7, 0, 0, lastId, code)

  /** Answers a request with `frames`, and hangs up. */
  const replyWith = async (frames: Array<Buffer>) => {
    const server = await listen(
      createTlsServer({ ...identity, ALPNProtocols: ["h2"] }, (socket) => {
        socket.on("error", () => {}).write(frame(4, 0, 0))
        socket.on("data", (bytes) => bytes.includes("the body") && socket.end(Buffer.concat(frames)))
      })
    )
    const recording = await (await wire()).send(`https://127.0.0.1:${server.port}`, { ...post, body: "the body" })
    return { ...recording, accepted: server.accepted() }
  }

  it.each<[string, Array<Buffer>, string, number]>([
    ["NO_ERROR", [reset(0)], "unknown", 1],
    ["INTERNAL_ERROR", [reset(2)], "unknown", 1],
    ["CANCEL", [reset(8)], "unknown", 1],
    ["ENHANCE_YOUR_CALM", [reset(11)], "unknown", 1],
    ["CANCEL in the body", [head, frame(0, 0, 1, 1), reset(8)], "unknown", 1],
    ["REFUSED_STREAM after a head", [head, reset(7)], "unknown", 1],
    ["a GOAWAY that covers the stream", [goaway(1, 0)], "unknown", 1],
    ["the same with the code REFUSED_STREAM", [goaway(1, 7)], "unknown", 1],
    ["a GOAWAY that disowns an answered stream", [head, goaway(0, 0)], "unknown", 1],
    ["a frame that breaks the protocol", [head, frame(0, 0, 0, 1)], "unknown", 1],
    ["a GOAWAY before the stream", [goaway(0, 0)], "not-run", 2],
    // The second connection offers only HTTP/1.1, which this server lacks.
    ["the same with an error", [goaway(0, 2)], "not-run", 3]
  ])("reads %s", async (_, frames, delivery, sends) => {
    const { accepted, error } = await replyWith(frames)
    expect([error?._tag, error?.delivery, accepted]).toEqual(["Io", delivery, sends])
  })

  it.each([[[reset(2)]], [[reset(8)]], [[]]])("delivers what came just before a break (%#)", async (last) => {
    const { calls, size } = await replyWith([head, frame(0, 0, 1, 1), frame(0, 0, 1, 2), ...last])
    expect([calls[0], size, calls.at(-1)]).toEqual(["head", 8, "error"])
  })

  it.each([
    ["ends", "/", 1],
    ["aborts", "/long", 3]
  ])("is not taken for an attacker when it %s 1,200 streams", async (_, path, connections) => {
    // The pause puts a reply's end in a later packet than its head.
    const server = await serveStreams((stream, path) => {
      stream.respond()
      setImmediate(() => (path === "/long" ? stream.write(path) : stream.end(path)))
    })
    const { start } = await wire()
    const bystander = start(`${server.url}/long`)
    const lane = async () => {
      for (let n = 0; n < 60; n++) {
        await new Promise((done) => {
          const onChunk = (control: Control) => path === "/long" && done(control.abort())
          void start(server.url + path, post, { onChunk }).over.then(done)
        })
      }
    }
    await Promise.all(Array.from({ length: 20 }, lane))
    expect([bystander.calls, server.accepted()]).toEqual([["head", "chunk"], connections])
  })

  it("finishes old streams after a GOAWAY, and takes new ones elsewhere", async () => {
    let long: ServerHttp2Stream | undefined
    const server = await serveStreams((stream, path) => answer((long ??= stream) && stream, path))
    const { send, start } = await wire()
    const old = start(`${server.url}/long`)
    await eventually(() => expect(old.text).toBe("/long"))
    long?.session?.close()
    expect((await send(`${server.url}/new`, post)).text).toBe("/new")
    long?.end(" ends")
    expect([(await old.over).text, server.paths]).toEqual(["/long ends", ["/long", "/new"]])
    await eventually(() => expect(server.open.size).toBe(1))
  })

  it("gives a paused reader a whole reply that came before the connection ended", async () => {
    const server = await serveStreams(answer)
    const { send, start } = await wire()
    const paused = start(`${server.url}/whole`, {}, { onHead: (control) => control.pause() })
    await eventually(() => expect(paused.head).toBeDefined())
    await send(server.url)
    await server.stop()
    expect(await paused.over).toMatchObject({ text: "/whole", error: undefined })
  })
})

describe("a quiet connection", () => {
  it("is kept while the server answers PING, and closed after five idle minutes", async () => {
    const pass = fakeTicks()
    const server = await serveStreams(answer)
    const { send } = await wire()
    await send(server.url)
    await pass(60)
    expect([(await send(server.url)).text, server.accepted()]).toEqual(["/", 1])
    await pass(310)
    await eventually(() => expect(server.open.size).toBe(0))
  })

  it("loses new requests and then its listeners when PING goes unanswered, and never a call", async () => {
    const pass = fakeTicks()
    const server = await serveStreams(answer)
    let vanish = () => {}
    const relay = await listen(
      createServer((near) => {
        const far = connect(server.port, "127.0.0.1").on("error", () => {})
        near
          .on("close", () => far.destroy())
          .pipe(far)
          .pipe(near)
        vanish = () => void far.unpipe(near)
      })
    )
    const url = `https://127.0.0.1:${relay.port}`
    const { send, start } = await wire()
    const [long, call] = [start(`${url}/long`, { reopens: true }), start(`${url}/long`, post)]
    await eventually(() => expect(long.text + call.text).toBe("/long/long"))
    vanish()
    await pass(20)
    expect([(await send(url, post)).text, long.error]).toEqual(["/", undefined])
    await pass(15)
    expect(long.error).toMatchObject({ reason: "broken", code: "ETIMEDOUT", delivery: "unknown" })
    await pass(120)
    expect(call.calls).toEqual(["head", "chunk"])
    call.control.abort()
    await eventually(() => expect(relay.open.size).toBe(1))
  })

  it("is not trusted after the machine has slept", async () => {
    fakeTicks()
    const server = await serveStreams(answer)
    const { send } = await wire()
    await send(server.url)
    vi.setSystemTime(Date.now() + 3_600_000)
    expect([(await send(server.url)).text, server.accepted()]).toEqual(["/", 2])
  })
})

it.each(["1.1", "2.0"] as const)("holds the process open for a request in HTTP/%s, and no longer", async (version) => {
  const server = await serveSecure(version, (_, response) => void setTimeout(50).then(() => response.end()))
  server.server.keepAliveTimeout = 600_000
  const program = `
    import * as Effect from "effect/Effect"
    import * as Scope from "effect/Scope"
    import * as NodeWire from "./dist/node/src/NodeWire.js"
    const make = NodeWire.make({ tls: { ca: process.env.CA } })
    const wire = await Effect.runPromise(Scope.extend(make, Effect.runSync(Scope.make())))
    const request = { method: "GET", url: new URL("${server.url}"), headers: {} }
    const onHead = ({ status }) => console.log(status)
    for (const _ of [1, 2]) await new Promise((onEnd) => wire.exchange(request, { onHead, onEnd }))`
  const options = { cwd: new URL("../../../..", import.meta.url), env: { CA: ca }, timeout: 30_000 }
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], options)
  expect([stdout, server.accepted()]).toEqual(["200\n200\n", 1])
})
