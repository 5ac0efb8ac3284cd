// Wherever `fetch` gets a reply in HTTP/1.1, so does our wire. docs/network.md lists the exceptions.
import * as fc from "effect/FastCheck"
import { createServer } from "node:net"
import { setImmediate as nextTurn } from "node:timers/promises"
import { expect, it } from "vitest"
import { bodies, byFetch, byWire, codings, judge, listening, mostly, numberOf, oneOf, replyTo, runs } from "./play.js"

const starts = {
  usual: "HTTP/1.1 200 OK",
  "no reason": "HTTP/1.1 200",
  "an empty reason": "HTTP/1.1 200 ",
  "a reason in Latin-1": "HTTP/1.1 200 Très bien",
  "1.0": "HTTP/1.0 200 OK",
  "1.0, kept alive": "HTTP/1.0 200 OK\r\nConnection: Keep-Alive",
  "another version": "HTTP/2.0 200 OK",
  "blank lines first": "\r\n\r\nHTTP/1.1 200 OK",
  hints: "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 102 Processing\r\n\r\nHTTP/1.1 200 OK",
  "continue, unasked": "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK",
  "another success": "HTTP/1.1 201 Created"
}

const fields = {
  none: "",
  empty: "X-Empty:\r\n",
  padded: "X-Padded: \t a \t\r\n",
  folded: "X-Folded: a\r\n b\r\n",
  "not ASCII": "X-Name: \xe9\xa0\xff\r\n",
  long: `X-Long: ${"a".repeat(15_000)}\r\n`,
  many: "X-Again: 1\r\n".repeat(500),
  "a space before the colon": "X-Odd : 1\r\n",
  "a space in a name": "X Odd: 1\r\n",
  "a control character": "X-Odd: \x01\r\n",
  "a bare line feed": "X-Odd: 1\n",
  "an offer to upgrade": "Upgrade: h2,h2c\r\nConnection: Upgrade\r\n",
  "a short timeout": "Keep-Alive: timeout=1, max=1\r\n",
  "a bad cookie": "Set-Cookie: ;=;\r\n"
}

const chunks = (body, size = (n) => n.toString(16)) =>
  [body.slice(0, 7), body.slice(7)].map((part) => `${size(part.length)}\r\n${part}\r\n`).join("")
const chunked = "Transfer-Encoding: chunked\r\n\r\n"

/** The rest of a reply, and whether only the end of the connection ends it. */
const framings = {
  length: (body) => [`Content-Length: ${body.length}\r\n\r\n${body}`],
  chunks: (body) => [`${chunked}${chunks(body)}0\r\n\r\n`],
  "to the close": (body) => [`\r\n${body}`, true],
  "a padded length": (body) => [`content-length:  00${body.length} \r\n\r\n${body}`],
  "a repeated length": (body) => [`${`Content-Length: ${body.length}\r\n`.repeat(2)}\r\n${body}`],
  "a line end too many": (body) => [`Content-Length: ${body.length}\r\n\r\n${body}\r\n`],
  "too great a length": (body) => [`Connection: close\r\nContent-Length: ${body.length + 2}\r\n\r\n${body}`, true],
  "odd chunks": (body) => [
    `transfer-encoding: CHUNKED\r\n\r\n${chunks(body, (n) => `000${n.toString(16).toUpperCase()};a="b"`)}00\r\nX-Sum: 1\r\n\r\n`
  ],
  "chunks with blanks": (body) => [`${chunked}${chunks(body, (n) => `${n.toString(16)} `)}0\r\n\r\n`],
  "no last chunk": (body) => [`Connection: close\r\n${chunked}${chunks(body)}`, true],
  "chunks and a length": (body) => [`Content-Length: ${body.length}\r\n${chunked}${chunks(body)}0\r\n\r\n`],
  "the identity transfer coding": (body) => [`Transfer-Encoding: identity\r\n\r\n${body}`, true]
}

/** What becomes of the connection once the reply has been written. */
const habits = {
  stays: () => {},
  ends: (socket) => socket.end(),
  closes: (socket) => socket.destroy(),
  resets: (socket) => socket.resetAndDestroy(),
  "ends in its next turn": (socket) => setImmediate(() => socket.end()),
  "says 408": (socket) => socket.end("HTTP/1.1 408 Request Timeout\r\n\r\n"),
  "repeats the reply": (socket, reply) => socket.write(reply),
  "repeats it to the next request": (socket, reply) => (socket.stray = reply)
}

const scripts = fc.record({
  lanes: fc.constantFrom(1, 1, 3),
  /** It hangs up these ms after every reply, the first included. */
  lag: fc.constantFrom(0, 0, 0, 0, 0, 0, 1, 4),
  calls: fc.array(
    fc.record({
      start: mostly(starts),
      field: mostly(fields),
      framing: mostly(framings),
      coding: mostly(codings),
      body: oneOf(bodies),
      habit: mostly(habits),
      cuts: fc.array(fc.nat(), { maxLength: 3 })
    }),
    { minLength: 3, maxLength: 6 }
  )
})

const plain = { start: "usual", field: "none", framing: "length", habit: "stays", cuts: [] }

const serve = async ({ calls, lag }) => {
  const [ran, excused] = [[], new Set()]
  const answer = async (socket, message) => {
    const n = numberOf(message)
    const plan = calls[n] ?? plain
    if (n !== undefined) ran.push(n)
    if (socket.stray) {
      // This call is given another's reply, so all that it can do is fail. Its own comes late.
      excused.add(n)
      socket.write(socket.stray)
      socket.stray = undefined
      for (let turns = 0; turns < 4; turns++) await nextTurn()
    }
    const { bytes, headers } = replyTo(message, plan)
    const [rest, closes] = framings[plan.framing](bytes.toString("latin1"))
    const own = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`)
    const reply = Buffer.from(`${starts[plan.start]}\r\n${fields[plan.field]}${own.join("")}${rest}`, "latin1")
    const ends = [...plan.cuts.map((cut) => cut % reply.length).sort((a, b) => a - b), reply.length]
    for (const [at, end] of ends.entries()) {
      if (at > 0) await nextTurn()
      await new Promise((written) => socket.write(reply.subarray(ends[at - 1], end), written))
    }
    if (socket.destroyed) return
    if (!closes || ["closes", "resets"].includes(plan.habit)) habits[plan.habit](socket, reply)
    if (closes && !socket.destroyed) socket.end()
    if (lag) setTimeout(() => socket.destroy(), lag)
  }
  const server = createServer({ noDelay: true }, (socket) => {
    let text = ""
    socket.on("data", (bytes) => {
      const [, length, body = ""] = /content-length: (\d+).*?\r\n\r\n(.*)/is.exec((text += bytes)) ?? []
      if (body.length !== Number(length)) return
      text = ""
      void answer(socket, JSON.parse(body))
    })
  })
  return { ...(await listening(server, "http")), excused, ran }
}

it("gets every reply that fetch does, and never another call's", { timeout: 3_600_000 }, async () => {
  const options = runs(100)
  let compared = 0
  const property = fc.asyncProperty(scripts, async (script) => {
    const server = await serve(script)
    const [theirs, ours] = [await byFetch(await serve(script), script), await byWire(server, script)]
    compared += judge(script, theirs, ours, server)
  })
  await fc.assert(property, options)
  expect(compared).toBeGreaterThan(2 * options.numRuns)
})
