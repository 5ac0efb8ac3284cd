import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { InvalidOption, Unsupported } from "../../McpError.js"
import type { CallJournal } from "../client/Journal.js"

import { reasonOf } from "../protocol/text.js"
import { times } from "./storage.js"
import { LateWrite } from "./swapUnderLock.js"

/** The error says `unknown` if the step may yet take effect, or has done so too late. */
const step = <A>(
  verb: string,
  use: () => Effect.Effect<A, unknown>,
  limit: number = times.step
): Effect.Effect<A, InvalidOption> =>
  Effect.interruptible(Effect.suspend(use)).pipe(
    Effect.timeoutFail({
      duration: limit,
      onTimeout: () => new LateWrite(`it took more than ${limit / 1000} seconds`)
    }),
    Effect.catchAllDefect(Effect.fail),
    Effect.mapError(
      (cause) =>
        new InvalidOption({
          message: `The journal could not be ${verb}: ${reasonOf(cause)}`,
          delivery: cause instanceof LateWrite ? "unknown" : "not-run"
        })
    )
  )

/** A `CallJournal` whose every step ends, and fails with an error of ours. */
export class Records {
  constructor(readonly service: CallJournal) {}

  get retention(): number {
    return this.service.retention
  }

  get(name: string): Effect.Effect<string | undefined, InvalidOption> {
    return step("read", () => Effect.map(this.service.get(name), Option.getOrUndefined))
  }

  swap(name: string, was: string | undefined, next: string | undefined): Effect.Effect<boolean, InvalidOption> {
    return step("written", () => this.service.swap(name, was, next), times.step + times.lock)
  }

  get canList(): boolean {
    return this.service.keys !== undefined
  }

  /** A store may give a name twice, as Redis's SCAN does, or give them all, as a `Map` does. */
  names(prefix: string): Effect.Effect<Array<string>, InvalidOption | Unsupported> {
    const { service } = this
    const keys = service.keys?.bind(service)
    const message = "The journal's store has no keys method, so its calls cannot be listed."
    if (!keys) return new Unsupported({ message, delivery: "not-run" })
    return step("listed", () =>
      Effect.map(keys(prefix), (names) => [...new Set(names)].filter((name) => name.startsWith(prefix)))
    )
  }
}
