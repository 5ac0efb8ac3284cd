/** What every kind of `CallJournal` is made with. */
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import * as Option from "effect/Option"
import type { Options, Store } from "../../CallJournal.js"
import type { InvalidOption } from "../../McpError.js"
import type { CallJournal } from "../client/Journal.js"
import { parseMillis } from "../runtime/settings.js"

/** Times are in milliseconds. */
export const times = {
  retention: 30 * 86_400_000,
  /** A running call's entry is written again this often, and one that has gone without for `lease` has no process. */
  heartbeat: 2_500,
  lease: 10_000,
  /** A lock can be relied on for this long. */
  lock: 5_000,
  /** For one step of a store, the wait for its lock included. */
  step: 30_000,
  longestPoll: 250,
  /** Between removals of expired entries, unless the retention is shorter. */
  sweep: 86_400_000
} as const

export const retentionOf = ({ retention }: Options): Either.Either<number, InvalidOption> =>
  parseMillis("The journal's retention", retention, times.retention)

/** A process that was suspended may have lost the lock, and written over another's entry. It must then send nothing. */
export const swapUnderLock =
  (store: Store): CallJournal["swap"] =>
  (name, was, next) =>
    Effect.gen(function* () {
      yield* store.lock(name)
      const [held, swapped] = yield* Effect.timed(
        Effect.flatMap(store.get(name), (now) =>
          Option.getOrUndefined(now) === was
            ? Effect.as(next === undefined ? store.remove(name) : store.set(name, next), true)
            : Effect.succeed(false)
        )
      )
      if (!swapped || Duration.toMillis(held) <= times.lock) return swapped
      return yield* Effect.fail(new Error("the write took so long that its lock may have been lost"))
    }).pipe(Effect.scoped)
