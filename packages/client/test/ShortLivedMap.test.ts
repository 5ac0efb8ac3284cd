import { expect, it } from "vitest"
import { ShortLivedMap } from "../src/internal/runtime/ShortLivedMap.js"

it("a walk skips what is deleted during it, even when that copies the table", () => {
  const map = new ShortLivedMap()
  for (let n = 0; n < 1_000; n++) map.set(n, n)
  const walked = []
  for (const n of map.values()) {
    walked.push(n)
    if (n === 0) for (let other = 1; other < 999; other++) map.delete(other)
  }
  expect([walked, map.size, map.get(999)]).toEqual([[0, 999], 2, 999])
})
