import { expect, it, vi } from "vitest"
import { Effect } from "#test/effect"
import { getEventListeners } from "node:events"
import { run } from "../src/run.js"

it("one signal aborts many calls, with no warning and no listener left", async () => {
  const warn = vi.spyOn(process, "emitWarning")
  const abort = new AbortController()
  const calls = Array.from({ length: 30 }, () => run(Effect.never, abort.signal).catch((reason) => reason))
  abort.abort("enough")
  expect(new Set(await Promise.all(calls))).toEqual(new Set(["enough"]))
  expect([warn.mock.calls, getEventListeners(abort.signal, "abort")]).toEqual([[], []])
  warn.mockRestore()
})
