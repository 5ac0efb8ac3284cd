// Plays one script against `fetch` and against a client on our wire, each on a server of its own.
import * as fc from "effect/FastCheck"
import { connect } from "effect-mcp-client/promise"
import { once } from "node:events"
import { brotliCompressSync, constants, deflateSync, gzipSync } from "node:zlib"
import { expect } from "vitest"

export const runs = (usual) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? usual),
  endOnFailure: true
})

export const oneOf = (table) => fc.constantFrom(...Object.keys(table))

/** The first choice is the usual one, so that few replies are odd in every way at once. */
export const mostly = (table) =>
  fc.oneof({ arbitrary: fc.constant(Object.keys(table)[0]), weight: 1 }, { arbitrary: oneOf(table), weight: 1 })

const halves = (bytes) => [bytes.subarray(0, 9), bytes.subarray(9)]

export const codings = {
  none: [undefined, (bytes) => bytes],
  gzip: ["gzip", gzipSync],
  br: ["br", brotliCompressSync],
  "the old name": ["X-Gzip", gzipSync],
  "deflate, unasked": ["deflate", deflateSync],
  "two codings": ["gzip, br", (bytes) => brotliCompressSync(gzipSync(bytes))],
  "three codings": ["br,gzip , gzip", (bytes) => gzipSync(gzipSync(brotliCompressSync(bytes)))],
  identity: ["identity", (bytes) => bytes],
  "a word that is no coding": ["binary", (bytes) => bytes],
  "gzip without its end": ["gzip", (bytes) => gzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH })],
  "gzip with padding": ["gzip", (bytes) => Buffer.concat([gzipSync(bytes), Buffer.alloc(4)])],
  "gzip in two members": ["gzip", (bytes) => Buffer.concat(halves(bytes).map((half) => gzipSync(half)))]
}

export const bodies = {
  json: ["application/json", (json) => json],
  events: ["text/event-stream", (json) => `: hello\n\nevent: message\ndata: ${json}\n\n`],
  "json with a byte order mark": ["Application/JSON; charset=UTF-8", (json) => `\uFEFF${json}\n`],
  "long json": ["application/json", (json) => json + " ".repeat(150_000)]
}

const discovered = { supportedVersions: ["2026-07-28"], capabilities: { tools: {} }, ttlMs: 0, cacheScope: "private" }

/** The number of a call, which is its place in the script, or `undefined` for the handshake. */
export const numberOf = (message) => message.params?.arguments?.n

export const replyTo = (message, { body = "json", coding = "none" }) => {
  const n = numberOf(message)
  const result = n === undefined ? discovered : { content: [{ type: "text", text: `<é${n}>` }] }
  const [[type, wrap], [encoding, encode]] = [bodies[body], codings[coding]]
  const bytes = encode(Buffer.from(wrap(JSON.stringify({ jsonrpc: "2.0", id: message.id, result }))))
  return { bytes, headers: { "content-type": type, ...(encoding && { "content-encoding": encoding }) } }
}

export const listening = async (server, scheme) => {
  const sockets = new Set()
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})))
  await once(server.listen(0, "127.0.0.1"), "listening")
  const stop = () => (server.close(), sockets.forEach((socket) => socket.destroy()))
  return { url: `${scheme}://127.0.0.1:${server.address().port}/mcp`, stop }
}

const inLanes = async (count, lanes, call) => {
  const got = []
  let next = 0
  const lane = async () => {
    for (let n; (n = next++) < count;) got[n] = await call(n).catch((error) => `failed: ${error.message}`)
  }
  await Promise.all(Array.from({ length: lanes }, lane))
  return got
}

/** A script may stall `fetch` for ever, and then it has not got the reply. */
const patience = 500

export const byFetch = async ({ stop, url }, { calls, lanes }, send = fetch) => {
  const post = async (id, method, params, headers) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id, method, params })
    const response = await send(url, { method: "POST", body, headers, signal: AbortSignal.timeout(patience) })
    return /<é\d+>/.exec(await response.text())?.[0] ?? "failed"
  }
  await post(-1, "server/discover", {})
  const call = (n) => post(n, "tools/call", { arguments: { n } }, calls[n].headers)
  return inLanes(calls.length, lanes, call).finally(stop)
}

/** Two users take turns, on the connections that they share. */
export const byWire = async ({ stop, url }, { calls, lanes }, options = {}) => {
  const open = (account) => connect(url, { account, listen: false, protocolVersion: "2026-07-28", ...options })
  const users = [await open("ann"), await open("bob")]
  const call = async (n) => {
    const { content } = await users[n % 2].callTool("echo", { n }, { headers: calls[n].headers, timeout: 20_000 })
    return content[0].text
  }
  return inLanes(calls.length, lanes, call).finally(() => Promise.all(users.map((user) => user.close())).finally(stop))
}

/** `ran` has the number of each call that the server ran. One that is `excused` may fail. Gives how many `fetch` got. */
export const judge = ({ calls }, theirs, ours, { excused = new Set(), ran }) => {
  expect(ran.length, "a call ran twice").toBe(new Set(ran).size)
  for (const [n, got] of ours.entries()) {
    const own = `<é${n}>`
    const mayFail = theirs[n] !== own || excused.has(n)
    if (!(mayFail && got.startsWith("failed")))
      expect(got, `call ${n}, ${JSON.stringify(calls[n]).slice(-300)}, ${got}`).toBe(own)
  }
  return theirs.filter((got, n) => got === `<é${n}>`).length
}
