import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as Option from "effect/Option"
import type { CallError, InvalidOption } from "../../McpError.js"
import type { Call, Resumption } from "../call/Call.js"
import { invalidOption } from "../protocol/errors.js"
import { Code } from "../protocol/messages.js"
import { reasonOf } from "../protocol/text.js"
import type { JsonObject } from "../protocol/types.js"
import { unlimited, within } from "../runtime/Deadline.js"
import { decodeEntry, encodeEntry, type Entry, finished, type Open, type Outcome } from "./entry.js"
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

/** The entry to write, given the time. `undefined` frees the key. */
type Next = (now: number) => Entry | undefined

/**
 * One call's hold on an open entry: it shows that the process is alive, and at last says how the call ended. A write
 * cannot be called back, so a fiber of its own does them all in order, and the call waits for it only while it may.
 */
export class Claim {
  private text: string
  private outcome: Outcome | undefined
  /** The last write, once the call has ended. */
  private last: Next | undefined
  private readonly taken = Deferred.unsafeMake<boolean, InvalidOption>(FiberId.none)
  private readonly changed = Effect.unsafeMakeLatch()

  /** `isFirst`: no earlier sending of this key may have run. */
  constructor(
    private readonly records: Records,
    private readonly name: string,
    private readonly call: Call,
    private entry: Open,
    private readonly isFirst: boolean
  ) {
    this.text = encodeEntry(entry)
  }

  /** This is what the entry will say, even if the call is given up before it ends. */
  answered(outcome: Outcome): void {
    this.outcome = outcome
  }

  /** The call has signed its user in, or renewed a token. */
  belongsTo(identity: string): void {
    this.entry = { ...this.entry, identity }
  }

  /** Writes the intent over `was`, runs `work`, and writes how that ended. Gives nothing if another process was quicker. */
  during(
    was: string | undefined,
    work: Effect.Effect<JsonObject, CallError>
  ): Effect.Effect<JsonObject | undefined, CallError> {
    const { call } = this
    const { deadline, delivery } = call
    return Effect.uninterruptibleMask((restore) =>
      Effect.gen(this, function* () {
        // Closing the client waits for the writer, briefly, and then stops it.
        const writing = deadline.lifetime.start("The journal", unlimited, true)
        const writer = yield* Effect.forkDaemon(Effect.interruptible(this.keep(was)))
        writing.own({ abort: () => writer.unsafeInterruptAsFork(FiberId.none) })
        writer.addObserver(() => writing.finish())
        call.onResumable = (resumption) => this.note(resumption)
        let isSettled = false
        const settled = () => Effect.sync(() => (isSettled = true))
        const taking = Effect.tapBoth(Deferred.await(this.taken), { onSuccess: settled, onFailure: settled })
        const exit = yield* Effect.exit(
          restore(Effect.flatMap(deadline.guard(taking), (taken) => (taken ? work : Effect.succeed(undefined))))
        )
        this.end(exit)
        // An intent that is still on its way is taken back when it lands, as long as the client is open.
        if (!isSettled && !deadline.lifetime.closed) return yield* exit
        const isGivenUp = Exit.isInterrupted(exit) || deadline.failure !== undefined
        const written = yield* isGivenUp ? this.briefly(writer) : restore(this.patiently(writer))
        // `not-run` promises that the key is free.
        delivery.keyMayHaveRun ||= !written
        return yield* exit
      })
    )
  }

  private patiently(writer: Fiber.RuntimeFiber<boolean>): Effect.Effect<boolean> {
    const { deadline } = this.call
    deadline.renew()
    return Effect.orElseSucceed(deadline.outcomeOf(writer), () => false)
  }

  private briefly(writer: Fiber.RuntimeFiber<boolean>): Effect.Effect<boolean> {
    const waited = this.call.deadline.lifetime.run(
      "The journal",
      within(times.lastWrite),
      (own) => own.outcomeOf(writer),
      true
    )
    return Effect.orElseSucceed(waited, () => false)
  }

  /** The first cursor of a stream is kept: a later one could lie past a question that is still open. */
  private note(resume: Resumption | undefined): void {
    const noted = this.entry.resume
    if (resume?._tag === "Stream" && noted?._tag === "Stream" && resume.requestId === noted.requestId) return
    this.entry = { ...this.entry, resume }
    this.changed.unsafeOpen()
  }

  private end(exit: Exit.Exit<unknown, CallError>): void {
    const error = Exit.isFailure(exit) ? Option.getOrUndefined(Cause.failureOption(exit.cause)) : undefined
    const outcome = this.outcome ?? (error?.delivery === "answered" ? outcomeOf(error) : undefined)
    const { entry, records } = this
    const isFree = this.isFirst && this.call.delivery.ofCall === "not-run"
    const resume = outlasts(entry.resume, error) ? entry.resume : undefined
    this.last = (now) =>
      outcome
        ? finished(entry, outcome, now + records.retention)
        : isFree
          ? undefined
          : { ...entry, resume, aliveAt: undefined }
    this.changed.unsafeOpen()
  }

  /** The writer. It says whether the entry is as the call left it. */
  private keep(was: string | undefined): Effect.Effect<boolean> {
    return Effect.gen(this, function* () {
      const taken = yield* Effect.either(this.records.swap(this.name, was, this.text))
      yield* Deferred.complete(this.taken, taken)
      if (Either.isRight(taken) ? !taken.right : taken.left.delivery === "unknown") return Either.isRight(taken)
      // A write that failed may have landed all the same, and is taken back like any other.
      if (Either.isLeft(taken) && !(yield* this.mayHaveLanded())) return true
      while (!this.last) {
        yield* Effect.timeoutOption(this.changed.await, times.heartbeat)
        yield* this.changed.close
        if (!this.last) yield* this.write((aliveAt) => ({ ...this.entry, aliveAt }))
      }
      return yield* this.write(this.last)
    })
  }

  private mayHaveLanded(): Effect.Effect<boolean> {
    return Effect.match(this.records.get(this.name), { onSuccess: (text) => text === this.text, onFailure: () => true })
  }

  /**
   * A process that took this one for dead may have written since. What it wrote stands unless it is about the same
   * run and still open. A failure costs the caller no result: the entry lapses, and the key is then not sent again.
   */
  private write(next: Next): Effect.Effect<boolean> {
    const { name, records } = this
    return Effect.gen(this, function* () {
      for (let was: string | undefined = this.text; ;) {
        const entry = next(yield* Clock.currentTimeMillis)
        const text = entry && (yield* textOf(entry))
        if (yield* records.swap(name, was, text)) return ((this.text = text ?? ""), true)
        was = yield* records.get(name)
        const found = Either.getOrUndefined(decodeEntry(was ?? ""))
        if (found?.state !== "open" || found.run !== this.entry.run) return was === undefined
      }
    }).pipe(
      Effect.catchAll(({ message }) =>
        Effect.as(Effect.logWarning(`${message}. A keyed call may be left as unknown.`), false)
      )
    )
  }
}
