import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type { CallError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { asTransportError, isOutage } from "../protocol/responses.js"
import { Budget } from "../runtime/Budget.js"
import type { Parts } from "./Listened.js"

/** Something that the server reported before, and has to be asked for again. */
export interface Standing {
  /** A resource's URI, or other words for a gap to name it by. */
  readonly subject: string
  readonly ask: Effect.Effect<unknown, CallError>
  isWanted(): boolean
}

/** It has been declined with `first`. Tells the readers, and asks on in the background unless that is the definite end. */
export const keepAsking = (
  { hub, lifetime, settings }: Pick<Parts, "hub" | "lifetime" | "settings">,
  { ask, isWanted, subject }: Standing,
  first: CallError
): void => {
  const declined = ({ message }: CallError, final: boolean) =>
    hub.lose({ _tag: "Declined", subject, cause: message, final })
  const asking = Effect.gen(function* () {
    const budget = new Budget(settings.reconnect)
    for (let error = first; ;) {
      const pause = isOutage(error) ? yield* budget.next(asTransportError(error)) : undefined
      if (pause === undefined) return declined(error, true)
      if (error === first) declined(error, false)
      yield* Effect.sleep(Math.min(pause, limits.serverPause))
      if (!isWanted()) return
      const outcome = yield* Effect.result(ask)
      if (lifetime.closed || !isWanted()) return
      if (Result.isSuccess(outcome)) return hub.lose({ _tag: "Restored", subject })
      error = outcome.failure
    }
  })
  if (!lifetime.closed) lifetime.fork(asking)
}
