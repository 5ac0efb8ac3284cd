import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as TestClock from "effect/TestClock"
import type { Notification } from "effect-mcp-client/Protocol"
import { mergeGaps } from "../src/connection/gaps.js"

const gap = (reason: string): Notification => ({ jsonrpc: "2.0", method: "effect-mcp-client/gap", params: { reason } })
const change: Notification = { jsonrpc: "2.0", method: "notifications/tools/list_changed" }

it.effect("shows one gap for one outage", () =>
  Effect.gen(function* () {
    const afterMillis: Array<[number, Notification]> = [
      [0, gap("first")],
      [1_000, gap("the same")],
      [60_000, gap("much later")],
      [0, change],
      [0, gap("after news")]
    ]
    const heard = Stream.mapEffect(Stream.fromIterable(afterMillis), ([wait, one]) =>
      Effect.as(TestClock.adjust(wait), one)
    )
    const shown = yield* Stream.runCollect(mergeGaps(heard))
    expect([...shown]).toEqual([gap("first"), gap("much later"), change, gap("after news")])
  })
)
