// What is particular to the wires over fetch and HttpClient.
import { Effect, Layer, loadHttp, Tracer, tracingTo } from "#test/effect"
import * as FetchWire from "effect-mcp-client/FetchWire"
import * as PlatformWire from "effect-mcp-client/PlatformWire"
import { Wire } from "effect-mcp-client/Wire"
import { expect, it } from "vitest"
import { build, mirror, serve } from "./harness.js"

const { FetchHttpClient, HttpClient } = await loadHttp()

it("refuses a socket address rather than call localhost", async () => {
  const server = await serve(mirror)
  const { error } = await (await build(FetchWire.layer)).send(server.url, { socket: { _tag: "Unix", path: "none" } })
  expect(error).toMatchObject({ _tag: "Unsupported", delivery: "not-run" })
})

it("uses the fetch that it is given", async () => {
  const fetch = async (url: URL, init: RequestInit) => new Response(`${init.method} ${url.pathname} ${init.redirect}`)
  const server = await serve(mirror)
  const { send } = await build(Layer.effect(Wire, FetchWire.make({ fetch })))
  expect((await send(`${server.url}/mcp`)).text).toBe("GET /mcp manual")
})

it("keeps the RequestInit of the client, all but its redirects", async () => {
  const server = await serve((request, response) => {
    response.writeHead(302, { location: "/" }).end(request.headers["x-app"])
  })
  const init = Layer.succeed(FetchHttpClient.RequestInit, { headers: { "x-app": "mine" }, redirect: "follow" })
  const { send } = await build(Layer.provide(PlatformWire.layer, Layer.provide(FetchHttpClient.layer, init)))
  expect(await send(server.url)).toMatchObject({ head: { status: 302 }, text: "mine" })
})

it("sees a refusal through filterStatusOk", async () => {
  const server = await serve((_, response) => response.writeHead(401).end("no"))
  const strict = Layer.effect(HttpClient.HttpClient, Effect.map(HttpClient.HttpClient, HttpClient.filterStatusOk))
  const { send } = await build(PlatformWire.layer.pipe(Layer.provide(strict), Layer.provide(FetchHttpClient.layer)))
  expect(await send(server.url)).toMatchObject({ head: { status: 401 }, text: "no" })
})

it("lets the client record no span of the request", async () => {
  const server = await serve(mirror)
  const native = Effect.runSync(Effect.tracer)
  const names: Array<string> = []
  const span: Tracer.Tracer["span"] = (...args) => (
    names.push(typeof args[0] === "string" ? args[0] : args[0].name),
    native.span(...args)
  )
  const traced = Layer.merge(FetchHttpClient.layer, tracingTo(Tracer.make({ span, context: native.context })))
  await (await build(Layer.provide(PlatformWire.layer, traced))).send(`${server.url}/?key=SECRET`)
  expect(names).toEqual([])
  await Effect.runPromise(Effect.provide(HttpClient.get(server.url), traced))
  expect(names).toEqual([expect.stringMatching(/^(http\.client )?GET$/)])
})
