import { expect, it } from "#test/effect"
import * as fc from "effect/FastCheck"
import { Unframer } from "../../src/stdio/Unframer.js"

const message = fc.constantFrom('{"id":1,"result":{"a":{}}}', '{"id":2,"result":"é🙂}é🙂}é🙂}"}', '[{"id":3}]')

const framing = fc.constantFrom(
  (body: string) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
  (body: string) => `content-length:${body.length}\n\n${body}`,
  (body: string) => `Content-Length: ${body.length}\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n${body}\n`
)

it.prop(
  "gives each framed message once its last byte has come, however the bytes are cut",
  [fc.array(message), framing, fc.integer({ min: 1, max: 200 })],
  ([messages, frame, step]) => {
    const bytes = Buffer.from(messages.map(frame).join(""))
    const unframer = new Unframer(1000)
    const found = []
    for (let at = 0; at < bytes.length; at += step) found.push(...unframer.push(bytes.subarray(at, at + step)))
    expect(found).toEqual(messages)
  },
  { fastCheck: { seed: 1, numRuns: 500 } }
)

it("does not cut a message at the length of a header that was only logged", () => {
  const unframer = new Unframer(1000)
  const pieces = ["got Content-Length: 7\nContent-Length: 5\n\n", '{"a":{}', ',"id":1}\n']
  expect(pieces.flatMap((piece) => unframer.push(Buffer.from(piece)))).toEqual([
    "got Content-Length: 7",
    '{"a":{},"id":1}'
  ])
})

it("bounds a framed message as it does a line", () => {
  expect(new Unframer(20).push(Buffer.from(`Content-Length: 32\n\n{"${"x".repeat(26)}":1}`))).toEqual([
    { start: `{"${"x".repeat(18)}` }
  ])
})
