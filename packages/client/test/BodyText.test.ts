import { expect, it } from "#test/effect"
import * as fc from "effect/FastCheck"
import { BodyText } from "../src/internal/http/BodyText.js"

const gather = (bytes, sizes, limit) => {
  const body = new BodyText(limit)
  for (let at = 0, n = 0; at < bytes.length;) body.append(bytes.subarray(at, (at += sizes[n++ % sizes.length])))
  return body.finish()
}

it.prop(
  "a body is the same text wherever its chunks are cut, up to the very limit",
  [fc.fullUnicodeString({ size: "medium" }), fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 })],
  ([text, sizes]) => {
    const bytes = new TextEncoder().encode(`"${text}"`)
    expect(gather(bytes, sizes, bytes.length)).toBe(`"${text}"`)
  },
  { fastCheck: { seed: 20260728, numRuns: 200 } }
)

it("a body of some MiB comes whole with no limit set", () => {
  const text = "żółć 🙂".repeat(400_000)
  expect(gather(new TextEncoder().encode(text), [65_537], Infinity) === text).toBe(true)
})
