import { expect, it } from "#test/effect"
import * as fc from "effect/FastCheck"
import { LineSplitter } from "../../src/stdio/lines.js"

const line = fc
  .array(fc.constantFrom("a", "{", "é", "🙂", "\u2028x"), { minLength: 1, maxLength: 12 })
  .map((parts) => parts.join(""))

it.prop(
  "gives the same lines however the bytes are cut",
  [fc.array(line), fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 40 })],
  ([lines, step, limit]) => {
    const bytes = Buffer.from(lines.join("\n\n"))
    const splitter = new LineSplitter(limit)
    const found = []
    for (let at = 0; at < bytes.length; at += step) found.push(...splitter.push(bytes.subarray(at, at + step)))
    const expected = lines.map((text) => (Buffer.byteLength(text) > limit ? { start: expect.any(String) } : text))
    expect([...found, ...splitter.end()]).toEqual(expected)
  },
  { fastCheck: { seed: 1 } }
)

it("reports a line past the limit before it ends", () => {
  expect(new LineSplitter(4).push(Buffer.from("ok\r\nendless"))).toEqual(["ok", { start: "endl" }])
})
