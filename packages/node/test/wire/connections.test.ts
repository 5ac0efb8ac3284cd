// How the Node wire uses its sockets, and reads what comes over them.
import { Effect, Layer, ManagedRuntime, TestClock, testClock } from "#test/effect"
import * as fc from "effect/FastCheck"
import { type Control, Wire } from "effect-mcp-client/Wire"
import { createServer } from "node:net"
import { setTimeout } from "node:timers/promises"
import { gzipSync, constants } from "node:zlib"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import * as NodeWire from "../../src/NodeWire.js"
import { build, eventually, listen, mirror, Recording, refusal, serve } from "./harness.js"
import { ca, serveSecure, versions } from "./secure.js"

/** Accepts connections and never speaks, so a TLS handshake with it hangs. */
const silent = async () => {
  const server = await listen(createServer((socket) => socket.resume()))
  return { ...server, url: `https://127.0.0.1:${server.port}` }
}

describe("connections", () => {
  it("shares one among wires, until the last of them closes", async () => {
    const server = await serve(mirror)
    const [first, second] = [await build(NodeWire.layer()), await build(NodeWire.layer())]
    await first.send(server.url)
    await second.send(server.url)
    await first.close()
    expect((await second.send(server.url)).json.headers.connection).toBe("keep-alive")
    expect(server.accepted()).toBe(1)
    await second.close()
    await eventually(() => expect(server.open.size).toBe(0))
  })

  it("makes a fresh one for each request under keepAlive: false", async () => {
    const server = await serve(mirror)
    await (await build(NodeWire.layer())).send(server.url)
    const { send } = await build(NodeWire.layer({ keepAlive: false }))
    for (const method of ["POST", "GET", "DELETE"] as const) {
      expect((await send(server.url, { method })).json.headers.connection).toBe("close")
    }
    expect(server.accepted()).toBe(4)
  })

  it("moves a request that is not yet written off a connection that the server has closed", async () => {
    let requests = 0
    const server = await serve((_, response) => response.writeHead(200, { connection: "close" }).end(`${++requests}`))
    const { start } = await build(NodeWire.layer())
    const next = await new Promise<Recording>((resolve) => {
      start(server.url, {}, { onEnd: () => resolve(start(server.url, { method: "POST", body: "{}" })) })
    })
    expect([(await next.over).text, requests]).toEqual(["2", 2])
  })

  it("gives up connecting by the Clock", async () => {
    const server = await silent()
    const runtime = ManagedRuntime.make(Layer.provideMerge(NodeWire.layer(), testClock))
    onTestFinished(() => runtime.dispose())
    const request = { method: "GET", url: new URL(server.url), headers: {} } as const
    const recording = new Recording(await runtime.runPromise(Wire), request, {})
    await eventually(() => expect(server.open.size).toBe(1))
    await runtime.runPromise(TestClock.adjust(9999))
    expect(recording.calls).toEqual([])
    await runtime.runPromise(Effect.asVoid(TestClock.adjust(1)))
    expect((await recording.over).error).toMatchObject({ code: "ETIMEDOUT", delivery: "not-run" })
    await eventually(() => expect(server.open.size).toBe(0))
  })

  it.each(["abort", "close"])("frees a socket that is still connecting on %s", async (how) => {
    const server = await silent()
    const { close, start } = await build(NodeWire.layer({ connectTimeout: "1 hour" }))
    const recording = start(server.url)
    await eventually(() => expect(server.open.size).toBe(1))
    await (how === "close" ? close() : recording.control.abort())
    await eventually(() => expect(server.open.size).toBe(0))
    expect(recording.error?.delivery).toBe(how === "close" ? "not-run" : undefined)
  })

  it.each([0, -1, NaN])("refuses the connectTimeout %d", async (connectTimeout) => {
    expect((await refusal(NodeWire.layer({ connectTimeout }))).message).toContain("connectTimeout")
  })

  it("ends against a server that hangs up at once, or does not speak HTTP", async () => {
    const rude = await listen(createServer((socket) => socket.destroy()))
    const other = await listen(createServer((socket) => socket.once("data", () => socket.write("SSH-2.0\r\n"))))
    const { send } = await build(NodeWire.layer())
    expect([(await send(rude.url)).error?._tag, rude.accepted()]).toEqual(["Io", 1])
    expect((await send(other.url)).error?.message).toContain("speaks HTTP")
  })
})

describe("an idle connection", () => {
  /** Says `keepAlive` in its Keep-Alive header, and never closes a connection by itself. */
  const patient = async (keepAlive?: string) => {
    vi.useFakeTimers({ toFake: ["Date"] })
    onTestFinished(() => void vi.useRealTimers())
    const says = { keepAlive }
    const reply = () => `HTTP/1.1 204 OK\r\n${says.keepAlive ? `Keep-Alive: ${says.keepAlive}\r\n` : ""}\r\n`
    const server = await listen(createServer((socket) => socket.on("data", () => socket.write(reply()))))
    const { send } = await build(NodeWire.layer())
    const callAfter = async (seconds: number) => {
      vi.setSystemTime(Date.now() + seconds * 1000)
      expect((await send(server.url, { method: "POST", body: "{}" })).head?.status).toBe(204)
    }
    await callAfter(0)
    return { ...server, callAfter, says }
  }

  it.each([
    ["timeout=5", 2, true],
    ["timeout=5", 4, false],
    ["max=100, timeout=75", 15, true],
    ["timeout=600", 61, false],
    [undefined, 2, true],
    [undefined, 3.5, false],
    [undefined, 6, false],
    [undefined, 7.5, true],
    [undefined, 12, true],
    [undefined, 30, false],
    [undefined, 62, false],
    [undefined, -3600, false]
  ])("with Keep-Alive %j is used after %d seconds: %s", async (keepAlive, seconds, used) => {
    const server = await patient(keepAlive)
    await server.callAfter(seconds)
    expect(server.accepted()).toBe(used ? 1 : 2)
  })

  it.each(["", "HTTP/1.1 408 Timeout\r\n\r\n"])("is left when an unread closing says %j", async (farewell) => {
    const server = await patient()
    vi.setSystemTime(Date.now() + 7000)
    for (const socket of server.open) socket.write(farewell, () => socket.destroy())
    await server.callAfter(0)
    expect(server.accepted()).toBe(2)
    // Now the server's timeout is known.
    await server.callAfter(7.5)
    expect(server.accepted()).toBe(3)
  })

  it.each(versions)("is left in HTTP/%s when the server has closed it without a word", async (version) => {
    vi.useFakeTimers({ toFake: ["Date"] })
    onTestFinished(() => void vi.useRealTimers())
    const server = await serveSecure(version, mirror)
    const { send } = await build(NodeWire.layer({ tls: { ca } }))
    await send(server.url)
    await setTimeout(20)
    vi.setSystemTime(Date.now() + 1000)
    for (const socket of server.open) socket.destroy()
    expect((await send(server.url, { method: "POST", body: "{}" })).head?.status).toBe(200)
    expect(server.accepted()).toBe(2)
  })

  it("stays short of a timeout of 2 seconds once it has met it", async () => {
    const server = await patient()
    vi.setSystemTime(Date.now() + 2000)
    for (const socket of server.open) socket.destroy()
    await server.callAfter(0)
    await server.callAfter(1.9)
    expect(server.accepted()).toBe(3)
  })

  it("keeps to an announced timeout when a later reply leaves it out", async () => {
    const server = await patient("timeout=5")
    server.says.keepAlive = undefined
    await server.callAfter(0)
    await server.callAfter(7.5)
    expect(server.accepted()).toBe(2)
  })

  it.each(["timeout=5", undefined])("counts the time that a reply with Keep-Alive %j lay unread", async (keepAlive) => {
    const server = await patient(keepAlive)
    for (const socket of server.open) socket.once("data", () => vi.setSystemTime(Date.now() + 2500))
    await server.callAfter(0)
    await server.callAfter(2)
    expect(server.accepted()).toBe(2)
  })

  it("is left when the event loop stalls between choosing it and writing", async () => {
    const server = await patient("timeout=5")
    setImmediate(() => vi.setSystemTime(Date.now() + 4000))
    await server.callAfter(1)
    expect(server.accepted()).toBe(2)
  })
})

describe("bodies", () => {
  const reply = async (coding: string, body: Uint8Array | string) =>
    (await serve((_, response) => response.writeHead(200, { "content-encoding": coding }).end(body))).url

  it("stops inflating on a pause or an abort", async () => {
    const url = await reply("gzip", gzipSync(Buffer.alloc(32 << 20)))
    const { start } = await build(NodeWire.layer())
    const paused = start(url, {}, { onChunk: (control) => void (paused.chunks.length === 1 && control.pause()) })
    const aborted = start(url, {}, { onChunk: (control) => control.abort() })
    await eventually(() => expect(paused.size && aborted.size).toBeGreaterThan(0))
    await setTimeout(50)
    for (const { calls } of [paused, aborted]) expect(calls).toEqual(["head", "chunk"])
    paused.control.resume()
    expect((await paused.over).size).toBe(32 << 20)
  })

  it("fails with Body on a coding that it does not know, unless the body is empty", async () => {
    const { send } = await build(NodeWire.layer())
    const { error } = await send(await reply("zstd", "abc"))
    expect(error).toMatchObject({ _tag: "Body", message: expect.stringContaining("zstd") })
    expect((await send(await reply("UTF-8", "abc"))).calls).toEqual(["head", "chunk", "end"])
    expect((await send(await reply("zstd", ""))).calls).toEqual(["head", "end"])
    expect((await send(await reply("Identity", "abc"))).text).toBe("abc")
  })

  it("undoes five codings, and refuses six", async () => {
    const { send } = await build(NodeWire.layer())
    const packed = async (times: number) => {
      const body = Array(times)
        .fill(0)
        .reduce((bytes) => gzipSync(bytes), "abc")
      return send(await reply(Array(times).fill("gzip").join(), body))
    }
    expect([await packed(5), await packed(6)]).toMatchObject([{ text: "abc" }, { error: { _tag: "Body" } }])
    expect((await send(await reply("gzip, gzip", gzipSync("abc")))).error).toMatchObject({ _tag: "Body" })
  })

  it("delivers what was compressed before a break", async () => {
    const server = await serve((_, response) => {
      const event = gzipSync("data: 1\n\n", { finishFlush: constants.Z_SYNC_FLUSH })
      response.writeHead(200, { "content-encoding": "gzip" }).write(event, () => response.socket?.end())
    })
    const recording = await (await build(NodeWire.layer())).send(server.url)
    expect(recording).toMatchObject({ text: "data: 1\n\n", error: { reason: "broken" } })
  })

  it.each([
    ["a length", "Content-Length: 2\r\n\r\nhi"],
    ["chunks", "Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n"],
    ["no framing", "\r\nhi"]
  ])("sees no break when the server closes behind a paused body with %s", async (_, rest) => {
    const server = await listen(
      createServer((socket) => socket.once("data", () => socket.end(`HTTP/1.1 200 OK\r\n${rest}`)))
    )
    const recording = (await build(NodeWire.layer())).start(server.url, {}, { onChunk: (control) => control.pause() })
    await eventually(() => expect(recording.text).toBe("hi"))
    await setTimeout(20)
    recording.control.resume()
    expect((await recording.over).calls).toEqual(["head", "chunk", "end"])
  })

  it("lets one exchange resume another", async () => {
    let finishFirst: (() => void) | undefined
    const server = await serve((_, response) => {
      if (finishFirst) return void (finishFirst(), response.end("ab"))
      finishFirst = () => response.end("b")
      response.write("a")
    })
    const { start } = await build(NodeWire.layer())
    const first = start(server.url, {}, { onHead: (control) => control.pause() })
    await eventually(() => expect(first.text).toBe("a"))
    const second = start(server.url, {}, { onHead: () => first.control.resume() })
    expect([(await first.over).text, (await second.over).text]).toEqual(["ab", "ab"])
  })
})

it.each(versions)(
  "gives each exchange in HTTP/%s its own reply, while others pause, abort and are cut",
  async (version) => {
    const requests = new Map<string, number>()
    const bodyOf = (id: string, size: number) => `${id};`.repeat(size)
    const server = await serveSecure(version, (request, response) => {
      const [, id = "", size, form] = request.url!.split("/")
      requests.set(id, (requests.get(id) ?? 0) + 1)
      const body = bodyOf(id, Number(size))
      if (form === "gzip") return void response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(body))
      if (form === "close" && version === "1.1") response.setHeader("connection", "close")
      if (form === "length" || form === "close") return void response.end(body)
      response.write(body, () => (form === "cut" ? response.destroy(new Error("cut")) : response.end()))
    })
    const { start } = await build(NodeWire.layer({ tls: { ca } }))
    const step = fc.record({
      size: fc.constantFrom(1, 100, 30_000),
      form: fc.constantFrom("length", "chunks", "gzip", "close", "cut"),
      reader: fc.constantFrom("reads", "pauses", "aborts")
    })
    const lanes = fc.sample(fc.array(step, { minLength: 25, maxLength: 25 }), { seed: 1, numRuns: 16 })
    await Promise.all(
      lanes.map(async (steps, lane) => {
        for (const [index, { form, reader, size }] of steps.entries()) {
          const id = `${lane}.${index}`
          const recording = await new Promise<Recording>((resolve) => {
            const onChunk = (control: Control) => {
              if (reader === "aborts") return (control.abort(), resolve(started))
              if (reader !== "pauses") return
              control.pause()
              setImmediate(() => control.resume())
            }
            const started = start(`${server.url}/${id}/${size}/${form}`, { method: "POST", body: id }, { onChunk })
            void started.over.then(resolve)
          })
          const whole = reader !== "aborts" && form !== "cut"
          expect(bodyOf(id, size).startsWith(recording.text)).toBe(true)
          if (whole) expect([recording.calls.at(-1), recording.size]).toEqual(["end", bodyOf(id, size).length])
          else expect(recording.calls).not.toContain("end")
        }
      })
    )
    expect([requests.size, Math.max(...requests.values())]).toEqual([400, 1])
  }
)
