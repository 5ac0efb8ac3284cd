// The same for a server that offers HTTP/2. `fetch` tries it in both versions, and has the reply if either gets it.
import * as fc from "effect/FastCheck"
import { constants, createSecureServer } from "node:http2"
import { setImmediate as nextTurn } from "node:timers/promises"
import { Agent, fetch } from "undici"
import { expect, it } from "vitest"
import { ca, identity } from "../../../node/test/wire/secure.js"
import { bodies, byFetch, byWire, codings, judge, listening, mostly, numberOf, oneOf, replyTo, runs } from "./play.js"

const heads = {
  usual: () => ({}),
  length: (bytes) => ({ "content-length": bytes.length }),
  long: () => ({ "x-long": "~".repeat(15_000) }),
  many: () => ({ "x-again": Array(500).fill("1") }),
  "not ASCII": () => ({ "x-name": "é" })
}

const requests = {
  usual: undefined,
  "a long token": { authorization: `Bearer ${"t".repeat(6000)}` },
  "too long a token": { authorization: `Bearer ${"t".repeat(12_000)}` }
}

const reset = (code) => (request) => request.stream && (request.stream.close(code), true)

/** What the server may do in place of running a call, the first time that it sees it. */
const refusals = {
  none: () => false,
  "refuses the stream": reset(constants.NGHTTP2_REFUSED_STREAM),
  "requires HTTP/1.1": reset(constants.NGHTTP2_HTTP_1_1_REQUIRED),
  "answers 421": (_, response) => response.writeHead(421).end()
}

/** What becomes of the connection once the reply has been written. The last two harm any other call on it. */
const habits = {
  stays: () => {},
  "says GOAWAY": (session) => session?.close(),
  "says GOAWAY and closes": (session) => session?.destroy(),
  "closes without a word": (_, socket) => socket.end()
}

const scriptsOf = (lanes, habit) =>
  fc.record({
    lanes: fc.constant(lanes),
    streams: fc.constantFrom(100, 100, 1, 2),
    calls: fc.array(
      fc.record({
        headers: mostly(requests).map((name) => requests[name]),
        refusal: mostly(refusals),
        hints: fc.boolean(),
        head: mostly(heads),
        coding: mostly(codings),
        body: oneOf(bodies),
        cut: fc.nat(),
        trailers: fc.boolean(),
        habit
      }),
      { minLength: 3, maxLength: 6 }
    )
  })

const scripts = fc.oneof(scriptsOf(1, mostly(habits)), scriptsOf(3, fc.constantFrom("stays", "says GOAWAY")))

const plain = { refusal: "none", head: "usual", habit: "stays", cut: 0 }

const serve = async ({ calls, streams }) => {
  const [ran, refused, sockets] = [[], new Set(), new Map()]
  const settings = { maxConcurrentStreams: streams }
  const server = createSecureServer({ ...identity, allowHTTP1: true, settings }, async (request, response) => {
    const session = request.stream?.on("error", () => {}).session
    const socket = sockets.get(request.socket.remotePort)
    // As nginx does.
    if (request.headers.authorization?.length > 8192) {
      return session ? session.destroy(constants.NGHTTP2_ENHANCE_YOUR_CALM) : response.writeHead(400).end()
    }
    const text = String(Buffer.concat(await request.toArray().catch(() => [])))
    if (text === "") return
    const message = JSON.parse(text)
    const n = numberOf(message)
    const plan = calls[n] ?? plain
    if (!refused.has(n) && refused.add(n) && refusals[plan.refusal](request, response)) return
    if (n !== undefined) ran.push(n)
    const { bytes, headers } = replyTo(message, plan)
    if (plan.hints) response.writeEarlyHints({ link: "</a>; rel=preload" })
    response
      .writeHead(200, { ...headers, ...heads[plan.head](bytes) })
      .write(bytes.subarray(0, plan.cut % bytes.length))
    await nextTurn()
    if (plan.trailers) response.addTrailers({ "x-sum": "1" })
    const then = () => habits[plan.habit](session, socket)
    if (session) request.stream.once("close", then)
    response.end(bytes.subarray(plan.cut % bytes.length), session ? undefined : then)
  })
  server.on("secureConnection", (socket) => sockets.set(socket.remotePort, socket)).on("sessionError", () => {})
  return { ...(await listening(server, "https")), ran }
}

const byFetchIn = async (allowH2, script) => {
  const dispatcher = new Agent({ allowH2, connect: { ca } })
  const send = (url, init) => fetch(url, { ...init, dispatcher })
  return byFetch(await serve(script), script, send).finally(() => dispatcher.destroy())
}

it("gets every reply that fetch does, and never another call's", { timeout: 3_600_000 }, async () => {
  const options = runs(40)
  let compared = 0
  const property = fc.asyncProperty(scripts, async (script) => {
    const [one, two] = [await byFetchIn(false, script), await byFetchIn(true, script)]
    const theirs = one.map((got, n) => (got.startsWith("failed") ? two[n] : got))
    const server = await serve(script)
    compared += judge(script, theirs, await byWire(server, script, { tls: { ca } }), server)
  })
  await fc.assert(property, options)
  expect(compared).toBeGreaterThan(2 * options.numRuns)
})
