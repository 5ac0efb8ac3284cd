import { expect, it } from "vitest"
import { ShortLivedMap } from "../src/internal/runtime/ShortLivedMap.js"

it("a walk skips what is deleted during it, even when that copies the table", () => {
  const roll = new ShortLivedMap()
  for (let n = 0; n < 1_000; n++) roll.set(n, n)
  const walked = []
  for (const n of roll.values()) {
    walked.push(n)
    if (n === 0) for (let other = 1; other < 999; other++) roll.delete(other)
  }
  expect([walked, roll.size, roll.get(999)]).toEqual([[0, 999], 2, 999])
})
