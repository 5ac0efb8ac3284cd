/** What every kind of `CallJournal` is made with. */

import type * as Either from "effect/Either"

import type { Options } from "../../CallJournal.js"
import type { InvalidOption } from "../../McpError.js"

import { parseMillis } from "../runtime/settings.js"

/** Times are in milliseconds. */
export const times = {
  retention: 30 * 86_400_000,
  /** A running call's entry is written again this often, and one that has gone without for `lease` has no process. */
  heartbeat: 2_500,
  lease: 10_000,
  /** A lock can be relied on for this long. */
  lock: 5_000,
  /** A write that has taken this long says so in the store, and again after each such time. */
  slowWrite: 2_000,
  /** A call that has been given up waits this long for the write that says so. The write goes on without it. */
  lastWrite: 250,
  /** For one step of a store, or the wait for its lock. A write has `lock` more. */
  step: 30_000,
  longestPoll: 250,
  /** Between removals of expired entries, unless the retention is shorter. */
  sweep: 86_400_000
} as const

export const retentionOf = ({ retention }: Options): Either.Either<number, InvalidOption> =>
  parseMillis("The journal's retention", retention, times.retention)
