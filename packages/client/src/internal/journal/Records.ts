import * as Effect from "#compat/Effect"
import * as Semaphore from "#compat/Semaphore"
import * as Stored from "#compat/Stored"
import { InvalidOption, Unsupported } from "../../McpError.js"
import type { CallJournal } from "../client/Journal.js"
import { reasonOf } from "../protocol/values/text.js"
import { backingOf, times } from "./storage.js"
import { LateWrite } from "./swapUnderLock.js"
import { Turns } from "./Turns.js"

/** The error says `unknown` if the step may yet take effect, or has done so too late. */
const step = <A>(
  verb: string,
  use: () => Effect.Effect<A, unknown>,
  limit: number = times.step
): Effect.Effect<A, InvalidOption> =>
  Effect.interruptible(Effect.suspend(use)).pipe(
    Effect.timeoutOrElse({
      duration: limit,
      orElse: () => Effect.fail(new LateWrite(`it took more than ${limit / 1000} seconds`))
    }),
    Effect.catchDefect(Effect.fail),
    Effect.mapError(
      (cause) =>
        new InvalidOption({
          message: `The journal could not be ${verb}: ${reasonOf(cause)}`,
          delivery: cause instanceof LateWrite ? "unknown" : "not-run"
        })
    )
  )

/** What all of a process's clients on one store or folder have in common. */
interface Shared {
  readonly steps: Turns
  /** Each reads the whole store, which one client can do for all. */
  readonly sweeping: Semaphore.Semaphore
  readonly indexing: Turns
}

const byStore = new WeakMap<object, Shared>()

/** A `CallJournal` whose every step ends, and fails with an error of ours. */
export class Records {
  readonly shared: Shared

  constructor(readonly service: CallJournal) {
    const { stepsAtOnce, store } = backingOf(service)
    this.shared = byStore.get(store) ?? {
      steps: new Turns(stepsAtOnce),
      sweeping: Semaphore.makeUnsafe(1),
      indexing: new Turns(1)
    }
    byStore.set(store, this.shared)
  }

  get retention(): number {
    return this.service.retention
  }

  get(name: string): Effect.Effect<string | undefined, InvalidOption> {
    return this.shared.steps.take(step("read", () => Effect.map(this.service.get(name), Stored.read)))
  }

  swap(name: string, was: string | undefined, next: string | undefined): Effect.Effect<boolean, InvalidOption> {
    return this.shared.steps.take(step("written", () => this.service.swap(name, was, next), times.step + times.lock))
  }

  /** For a sign of life, which waits for no turn. It is given up in time for the next to come within the lease. */
  replace(name: string, was: string | undefined, next: string | undefined): Effect.Effect<void, InvalidOption> {
    const { service } = this
    // An earlier write may have landed though it failed, or the sweep may have removed the record.
    const overAny = () => Effect.flatMap(service.get(name), (text) => service.swap(name, Stored.read(text), next))
    const write = () => Effect.flatMap(service.swap(name, was, next), (swapped) => (swapped ? Effect.void : overAny()))
    return step("written", write, times.lease / 2)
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
