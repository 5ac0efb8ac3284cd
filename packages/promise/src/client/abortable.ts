import * as Effect from "effect/Effect"
import { attempt } from "../attempt.js"
import type { Awaitable } from "./types.js"

/** A handler of questions as an Effect. Its signal aborts when the answer is no longer wanted. */
export const abortable =
  <Params, Result>(handler: (params: Params, context: { readonly signal: AbortSignal }) => Awaitable<Result>) =>
  (params: Params): Effect.Effect<Result, unknown> =>
    Effect.suspend(() => {
      const controller = new AbortController()
      const answer = attempt(() => handler(params, { signal: controller.signal }))
      return Effect.onInterrupt(answer, () => Effect.sync(() => controller.abort()))
    })
