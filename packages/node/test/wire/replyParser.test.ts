import * as fc from "effect/FastCheck"
import { type IncomingMessage, request } from "node:http"
import { Duplex } from "node:stream"
import { expect, it } from "vitest"
import { MalformedReply } from "../../src/wire/faults.js"
import { ReplyParser } from "../../src/wire/ReplyParser.js"

const parse = (text: string, cuts: ReadonlyArray<number> = []) => {
  const seen = { status: 0, headers: {}, body: "", complete: false, reusable: false }
  const parser = new ReplyParser({
    onHead: ({ headers, status }) => Object.assign(seen, { status, headers }),
    onData: (chunk) => (seen.body += chunk.toString("latin1"))
  })
  const ends = [...cuts.map((cut) => cut % text.length).sort((a, b) => a - b), text.length]
  ends.forEach((end, n) => (seen.complete = parser.push(Buffer.from(text.slice(ends[n - 1], end), "latin1"))))
  return { ...seen, reusable: parser.reusable }
}

/** What Node's own parser makes of the same bytes. */
const byNode = async (text: string) => {
  const socket = new Duplex({ read() {}, write: (_, __, done) => done() })
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request({ createConnection: () => socket }, resolve)
      .on("error", reject)
      .end()
    socket.push(text, "latin1")
  })
  const body = Buffer.concat(await reply.toArray()).toString("latin1")
  return { status: reply.statusCode, headers: { ...reply.headers }, body }
}

const ok = "HTTP/1.1 200 OK\r\n"
const chunked = `${ok}Transfer-Encoding: chunked\r\n\r\n`

const piece = fc.stringOf(fc.constantFrom("a", "0", "\r\n", "\n", "\xff", ok, "0\r\n\r\n"), { minLength: 1 })
const field = fc
  .tuple(
    fc.constantFrom("X-A", "x-a", "X-B"),
    fc.constantFrom("", " ", "\t "),
    fc.constantFrom("a: b", "\xc3\xa0", "1")
  )
  .map(([name, blank, value]) => `${name}:${blank}${value}${blank}\r\n`)
const replies = fc
  .record({
    hints: fc.constantFrom("", "HTTP/1.1 100 Continue\r\n\r\n", "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"),
    status: fc.constantFrom("200 OK", "404 Not Found", "500 ", "202"),
    fields: fc.array(field),
    pieces: fc.array(piece),
    sized: fc.boolean(),
    extension: fc.constantFrom("", ";a=b"),
    trailer: fc.constantFrom("", "X-Late: 1\r\n")
  })
  .map(({ extension, fields, hints, pieces, sized, status, trailer }) => {
    const chunks = pieces.map((text) => `${text.length.toString(16)}${extension}\r\n${text}\r\n`)
    const rest = sized
      ? `Content-Length: ${pieces.join("").length}\r\n\r\n${pieces.join("")}`
      : `Transfer-Encoding: Chunked\r\n\r\n${chunks.join("")}0\r\n${trailer}\r\n`
    return `${hints}HTTP/1.1 ${status}\r\n${fields.join("")}${rest}`
  })

it("reads a reply as Node does, wherever it is split", () =>
  fc.assert(
    fc.asyncProperty(replies, fc.array(fc.nat()), async (text, cuts) => {
      expect(parse(text, cuts)).toEqual({ ...(await byNode(text)), complete: true, reusable: true })
    }),
    { seed: 1, numRuns: 300 }
  ))

it("takes no part of a reply for the whole, and reuses no connection that has more", () =>
  fc.assert(
    fc.property(replies, fc.nat(), (text, cut) => {
      expect(parse(text.slice(0, cut % text.length)).complete).toBe(false)
      expect(parse(text + text)).toEqual({ ...parse(text), reusable: false })
    }),
    { seed: 1, numRuns: 300 }
  ))

it.each([
  ["bare line feeds", "HTTP/1.1 200 OK\nContent-Length: 2\n\nhi", { body: "hi", complete: true }],
  ["an empty line first", `\r\n${ok}Content-Length: 0\r\n\r\n`, { complete: true }],
  ["a folded header", `${ok}X-A: one\r\n\t two\r\n\r\n`, { headers: { "x-a": "one two" } }],
  ["a repeated length", `${ok}Content-Length: 2, 2\r\nContent-Length: 2\r\n\r\nhi`, { body: "hi", complete: true }],
  ["a blank before the colon", `${ok}Content-Length : 2\r\n\r\nhi`, { body: "hi", complete: true, reusable: false }],
  ["a 421", "HTTP/1.1 421 No\r\nContent-Length: 0\r\n\r\n", { complete: true, reusable: false }],
  ["no framing", `${ok}\r\nhi`, { body: "hi", complete: false, reusable: false }],
  ["Connection: close", `${ok}Connection: TE, Close\r\nContent-Length: 0\r\n\r\n`, { reusable: false }],
  ["HTTP/1.0", "HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n", { complete: true, reusable: false }],
  ["HTTP/1.0 kept alive", "HTTP/1.0 204 OK\r\nConnection: Keep-Alive\r\n\r\n", { complete: true, reusable: true }],
  ["a 204 that claims a body", "HTTP/1.1 204 OK\r\nContent-Length: 2\r\n\r\n", { complete: true, reusable: false }],
  ["more chunks than a head may have bytes", `${chunked}${"1\r\na\r\n".repeat(20_000)}0\r\n\r\n`, { complete: true }]
])("reads %s", (_, text, expected) => {
  expect(parse(text)).toMatchObject(expected)
})

it.each([
  ["another protocol with no line end", "\x15\x03\x03\x00\x02"],
  ["a status of four digits", "HTTP/1.1 2000 OK\r\n"],
  ["a switch of protocol", "HTTP/1.1 101 Switching\r\n\r\n"],
  ["a header with no colon", `${ok}nonsense\r\n`],

  ["a control character", `${ok}X-A: a\rb\r\n`],
  ["two lengths", `${ok}Content-Length: 1\r\nContent-Length: 2\r\n\r\n`],
  ["a length and chunks", `${ok}Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n`],
  ...["-1", "+1", "0x1", "1e3", "1, 11", "", "9".repeat(16)].map((n) => [
    `the length "${n}"`,
    `${ok}Content-Length: ${n}\r\n\r\n`
  ]),
  ...["-1", "0x1", "1 1", "", "f".repeat(13)].map((size) => [`the chunk size "${size}"`, `${chunked}${size}\r\n`]),
  ["a chunk past its size", `${chunked}1\r\nab\r\n`],
  ["an endless header", `${ok}X-A: ${"a".repeat(70_000)}`],
  ["endless hints", "HTTP/1.1 103 Early Hints\r\n\r\n".repeat(3000)],
  ["endless trailers", `${chunked}0\r\n${"X-A: b\r\n".repeat(10_000)}`]
])("refuses %s", (_, text) => {
  expect(() => parse(text)).toThrow(MalformedReply)
})
