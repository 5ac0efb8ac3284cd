// What every Wire promises, checked over real sockets.
import type { Layer } from "#test/effect"
import type { Wire } from "effect-mcp-client/Wire"
import type { RequestListener, ServerResponse } from "node:http"
import { setTimeout } from "node:timers/promises"
import { inspect } from "node:util"
import * as zlib from "node:zlib"
import { describe, expect, it } from "vitest"
import { build, eventually, mirror, serve as servePlain } from "./harness.js"
import { serveSecure } from "./secure.js"

interface Case {
  readonly name: string
  readonly layer: Layer.Layer<Wire, unknown>
  readonly decompresses: boolean
  readonly http2?: boolean
}

const codings = [
  { coding: "gzip", create: () => zlib.createGzip() },
  { coding: "deflate", create: () => zlib.createDeflate() },
  { coding: "br", create: () => zlib.createBrotliCompress() }
]

export const contractTests = (wires: ReadonlyArray<Case>) =>
  describe.each(wires)("$name", ({ decompresses, http2, layer }) => {
    const serve = (handle: RequestListener) => (http2 ? serveSecure("2.0", handle) : servePlain(handle))

    /** A server that leaves each reply open after its first chunk. */
    const streaming = async () => {
      const replies = new Set<ServerResponse>()
      const server = await serve((_, response) => {
        replies.add(response.on("close", () => replies.delete(response)))
        response.write("first")
      })
      return { ...server, replies }
    }

    it("opens no socket until it is used", async () => {
      const server = await serve(mirror)
      const { send } = await build(layer)
      await send(server.url)
      expect(server.accepted()).toBe(1)
    })

    it.each(["GET", "POST", "DELETE"] as const)("sends a %s as it was given", async (method) => {
      const server = await serve(mirror)
      const { send } = await build(layer)
      const body = method === "POST" ? '{"text":"żółć 🙂"}' : undefined
      const headers = { "x-custom": "a b", "content-type": "application/json" }
      const { calls, json } = await send(`${server.url}/a%20b?x=1%202&y=a,b&z#part`, { method, headers, body })
      expect(json).toMatchObject({ method, url: "/a%20b?x=1%202&y=a,b&z", headers, body: body ?? "" })
      expect(calls.join(" ")).toMatch(/^head (chunk )+end$/)
    })

    it("joins repeated headers, sets cookies apart, and keeps none", async () => {
      const cookies = ["a=1; Path=/; Expires=Wed, 01 Jan 2070 00:00:00 GMT", "b=x%20y; HttpOnly"]
      const server = await serve((request, response) => {
        response
          .writeHead(401, { "X-Twice": ["one", "two"], "Set-Cookie": cookies })
          .end(request.headers.cookie ?? "none")
      })
      const { send } = await build(layer)
      const { head } = await send(server.url)
      expect(head).toMatchObject({ status: 401, headers: { "x-twice": "one, two" }, cookies })
      expect(head?.headers).not.toHaveProperty("set-cookie")
      expect((await send(server.url)).text).toBe("none")
    })

    it.each([202, 204])("ends an empty %d, and skips the hints before it", async (status) => {
      const server = await serve((_, response) => {
        response.writeEarlyHints({ link: "</a>; rel=preload" })
        response.writeHead(status).end()
      })
      const { calls, head } = await (await build(layer)).send(server.url, { method: "POST", body: "{}" })
      expect([head?.status, calls]).toEqual([status, ["head", "end"]])
    })

    it("follows no redirect", async () => {
      const elsewhere = await serve(mirror)
      const server = await serve((_, response) => response.writeHead(307, { location: elsewhere.url }).end())
      const { head } = await (await build(layer)).send(server.url, { method: "POST", body: "{}" })
      expect(head).toMatchObject({ status: 307, headers: { location: elsewhere.url } })
      expect(elsewhere.accepted()).toBe(0)
    })

    it("serves a request beside many open streams", async () => {
      const server = await streaming()
      const { start } = await build(layer)
      const streams = Array.from({ length: 50 }, () => start(server.url))
      await eventually(() => expect(streams.map(({ text }) => text)).toEqual(streams.map(() => "first")))
      const last = start(server.url)
      await eventually(() => expect(last.text).toBe("first"))
      for (const reply of server.replies) reply.end(", last")
      expect((await last.over).text).toBe("first, last")
    })

    it("holds the server back while paused, and loses nothing", async () => {
      const total = 64 << 20
      let written = 0
      const server = await serve((_, response) => {
        const pump = () => {
          while (written < total) {
            written += 1 << 16
            if (!response.write(Buffer.alloc(1 << 16))) return
          }
          response.end()
        }
        response.on("drain", pump)
        pump()
      })
      const recording = (await build(layer)).start(server.url, {}, { onHead: (control) => control.pause() })
      await eventually(async () => {
        const before = written
        await setTimeout(100)
        expect(recording.head && written).toBe(before)
      })
      expect(written).toBeLessThan(total)
      recording.control.resume()
      expect(await recording.over).toMatchObject({ size: total, error: undefined })
    })

    it.each(["onHead", "onChunk"] as const)(
      "frees the connection on an abort in %s, and says no more",
      async (hook) => {
        const server = await streaming()
        const recording = (await build(layer)).start(server.url, {}, { [hook]: () => recording.control.abort() })
        await eventually(() => expect([recording.calls[0], server.replies.size]).toEqual(["head", 0]))
        expect(recording.calls).toEqual(hook === "onHead" ? ["head"] : ["head", "chunk"])
      }
    )

    it("frees the connection on an abort before the head", async () => {
      const seen: Array<string> = []
      const server = await serve((_, response) => {
        seen.push("request")
        response.on("close", () => seen.push("close"))
      })
      const { calls, control } = (await build(layer)).start(server.url)
      await eventually(() => expect(seen).toEqual(["request"]))
      control.abort()
      await eventually(() => expect(seen).toEqual(["request", "close"]))
      expect(calls).toEqual([])
    })

    it("lets an abort after the end harm no later exchange", async () => {
      const server = await serve(mirror)
      const { send, start } = await build(layer)
      const first = await send(server.url)
      const second = start(`${server.url}/second`)
      first.control.pause()
      first.control.abort()
      expect((await second.over).json.url).toBe("/second")
    })

    it("knows that a request to a dead port never left, and quotes none of it", async () => {
      const server = await serve(mirror)
      await server.stop()
      const { error } = await (await build(layer)).send(`${server.url}/?key=SECRET`, { headers: { "x-key": "SECRET" } })
      expect(error).toMatchObject({ _tag: "Io", reason: "connect", code: "ECONNREFUSED", delivery: "not-run" })
      expect(error?.message).toContain(server.url)
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain("SECRET")
    })

    it("quotes no header that it cannot send", async () => {
      const server = await serve(mirror)
      const { error } = await (await build(layer)).send(server.url, { headers: { "x-key": "SECRET\r\nx: y" } })
      expect(error?._tag).toBe("Io")
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain("SECRET")
    })

    it.each(["GET", "POST"] as const)("sends a %s once, though a used connection drops it", async (method) => {
      let drops = 0
      const server = await serve((request, response) => {
        if (request.url === "/warm") return void response.end()
        drops++
        request.socket.destroy()
      })
      const { send } = await build(layer)
      await send(`${server.url}/warm`)
      const { error } = await send(server.url, { method })
      expect(error).toMatchObject({ _tag: "Io", reason: "broken", delivery: "unknown" })
      await send(`${server.url}/warm`)
      expect(drops).toBe(1)
    })

    it("reports a break in the body, after what came before it", async () => {
      const server = await streaming()
      const recording = (await build(layer)).start(server.url)
      await eventually(() => expect(recording.text).toBe("first"))
      await server.stop()
      expect((await recording.over).error).toMatchObject({ _tag: "Io", reason: "broken", delivery: "unknown" })
    })

    it("ends its exchanges with its scope, and takes no more", async () => {
      const server = await streaming()
      const { close, send, start } = await build(layer)
      const recording = start(server.url)
      await eventually(() => expect(recording.text).toBe("first"))
      await close()
      expect(recording.error).toMatchObject({ reason: "closed", delivery: "unknown" })
      expect((await send(server.url)).error).toMatchObject({ reason: "closed", delivery: "not-run" })
      await eventually(() => expect(server.replies.size).toBe(0))
    })

    if (!decompresses) {
      it("asks the server not to compress", async () => {
        const server = await serve(mirror)
        const { json } = await (await build(layer)).send(server.url, { headers: { "accept-encoding": "gzip" } })
        expect(json.headers["accept-encoding"]).toBe("identity")
      })
      return
    }

    it.each(codings)("delivers each flushed event of an open $coding stream", async ({ coding, create }) => {
      const encoder = create()
      const server = await serve((_, response) => encoder.pipe(response.writeHead(200, { "content-encoding": coding })))
      const recording = (await build(layer)).start(server.url)
      for (const event of ["data: one\n\n", "data: two\n\n"]) {
        encoder.write(event)
        encoder.flush()
        await eventually(() => expect(recording.text).toContain(event))
      }
      encoder.end()
      expect(await recording.over).toMatchObject({ text: "data: one\n\ndata: two\n\n", error: undefined })
    })

    it.each(["gzip", "br"])("fails with Body on corrupt %s", async (coding) => {
      const server = await serve((_, response) => {
        response.writeHead(200, { "content-encoding": coding }).end("this was never compressed at all")
      })
      expect((await (await build(layer)).send(server.url)).error?._tag).toBe("Body")
    })
  })
