import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import type { CallError, InvalidOption } from "../../McpError.js"
import { invalidOption } from "../protocol/errors.js"
import { Code } from "../protocol/messages.js"
import { reasonOf } from "../protocol/text.js"
import type { JsonObject } from "../protocol/types.js"
import { decodeEntry, encodeEntry, type Entry, finished, type Open, type Outcome, type Resumption } from "./entry.js"
import type { Records } from "./Records.js"
import { times } from "./storage.js"

const outcomeOf = (error: CallError): Outcome =>
  error._tag === "RpcError"
    ? { _tag: "Declined", code: error.code, message: error.message, data: error.data }
    : { _tag: "Unusable", message: error.message, result: "result" in error ? error.result : undefined }

/**
 * A task lasts until the server says that it knows of none. A call that was given up is cancelled, so its stream will
 * bring no reply. One that lost its way to the server may.
 */
const outlasts = (resume: Resumption | undefined, error: CallError | undefined): boolean =>
  resume?._tag === "Task"
    ? error?._tag !== "RpcError" || error.code !== Code.invalidParams
    : error?._tag === "Io" || error?._tag === "ResumeExhausted"

/** A result can be nested more deeply than `JSON.stringify` goes. */
const textOf = (entry: Entry): Effect.Effect<string, InvalidOption> =>
  Effect.try({
    try: () => encodeEntry(entry),
    catch: (cause) => invalidOption(`The journal could not be written: ${reasonOf(cause)}`)
  })

/** One process's hold on an open entry: it shows that the process is alive, and at last says how the call ended. */
export class Claim {
  private text: string
  private readonly oneAtATime = Effect.unsafeMakeSemaphore(1).withPermits(1)
  private readonly changed = Effect.unsafeMakeLatch()

  /** `isFirst`: no earlier sending of this key may have run. */
  constructor(
    private readonly records: Records,
    private readonly name: string,
    private entry: Open,
    private readonly isFirst: boolean
  ) {
    this.text = encodeEntry(entry)
  }

  /** Writes the intent over `was`. `false` means that another process was quicker. */
  take(was: string | undefined): Effect.Effect<boolean, InvalidOption> {
    return Effect.uninterruptibleMask((restore) =>
      Effect.flatMap(Effect.forkDaemon(this.records.swap(this.name, was, this.text)), (writing) => {
        // The write cannot be called back, so it is undone once it has landed.
        const undo = Effect.flatMap(Fiber.join(writing), (taken) => (taken ? this.giveUp(true) : Effect.void))
        return Effect.onInterrupt(restore(Fiber.join(writing)), () => Effect.forkDaemon(Effect.ignore(undo)))
      })
    )
  }

  /** Nothing has been sent under this claim, or nothing that ran. */
  giveUp(notRun: boolean): Effect.Effect<void> {
    return this.write(() => (notRun && this.isFirst ? undefined : { ...this.entry, aliveAt: undefined }))
  }

  /** Takes the means to resume, or their loss. They are written soon, and the call does not wait for that. */
  note(resume: Resumption | undefined): void {
    this.entry = { ...this.entry, resume }
    this.changed.unsafeOpen()
  }

  /** Keeps the entry alive while `call` runs, and writes how it ended before the caller hears. */
  during(call: Effect.Effect<JsonObject, CallError>): Effect.Effect<JsonObject, CallError> {
    const beat = Effect.timeoutOption(this.changed.await, times.heartbeat).pipe(
      Effect.zipRight(this.changed.close),
      Effect.zipRight(this.write((aliveAt) => ({ ...this.entry, aliveAt })))
    )
    return Effect.acquireUseRelease(
      Effect.fork(Effect.interruptible(Effect.forever(beat))),
      () => call,
      (beating, exit) => Effect.zipRight(Fiber.interrupt(beating), this.end(exit))
    )
  }

  private end(exit: Exit.Exit<JsonObject, CallError>): Effect.Effect<void> {
    const finish = (outcome: Outcome) =>
      this.write((now) => finished(this.entry, outcome, now + this.records.retention))
    if (Exit.isSuccess(exit)) return finish({ _tag: "Result", result: exit.value })
    const error = Option.getOrUndefined(Cause.failureOption(exit.cause))
    if (error?.delivery === "answered") return finish(outcomeOf(error))
    if (!outlasts(this.entry.resume, error)) this.entry = { ...this.entry, resume: undefined }
    return this.giveUp(error?.delivery === "not-run")
  }

  /**
   * A process that took this one for dead may have written since. What it wrote stands unless it is about the same
   * run and still open. A failure costs the caller nothing: the entry lapses, and the key is then not sent again.
   */
  private write(next: (now: number) => Entry | undefined): Effect.Effect<void> {
    const { name, records } = this
    return Effect.gen(this, function* () {
      for (let was: string | undefined = this.text; ;) {
        const entry = next(yield* Clock.currentTimeMillis)
        const text = entry && (yield* textOf(entry))
        if (yield* records.swap(name, was, text)) return void (this.text = text ?? "")
        was = yield* records.get(name)
        const found = Either.getOrUndefined(decodeEntry(was ?? ""))
        if (found?.state !== "open" || found.run !== this.entry.run) return
      }
    }).pipe(
      Effect.catchAll(({ message }) => Effect.logWarning(`${message}. A keyed call may be left as unknown.`)),
      this.oneAtATime,
      Effect.uninterruptible
    )
  }
}
