/** The parts of the simulation that each Effect has in its own way. */
import { type Duration, Effect } from "#test/effect"

/** The time and the turns that a program is given. Fibers are switched every `slice` operations. */
export interface Machine {
  readonly millis: () => number
  readonly nanos: () => bigint
  readonly sleep: (duration: Duration.Duration) => Effect.Effect<void>
  readonly schedule: (task: () => void) => void
  readonly slice: number
}

export const { handle, hasDies, McpToolkit, parallel, reference, sequential, start, tracking, withSeed } =
  "withFiberRuntime" in Effect ? await import("./3.js") : await import("./4.js")
