import * as Effect from "#compat/Effect"
import * as Fiber from "#compat/Fiber"
import * as Runtime from "#compat/Runtime"
import type * as Scope from "effect/Scope"
import { Feed, roomIn } from "#internal/runtime/Feed"
import { declined, encode } from "#internal/protocol/errors"
import { keyOf, nearest } from "#internal/protocol/values/largeIntegers"
import { Code, errorOf, objectOr } from "#internal/protocol/messages"
import type { Envelope, Notification, Request } from "#internal/protocol/types"
import { notice } from "./envelopes.js"
import { limits } from "./limits.js"
import type { Answer } from "./Route.js"

/** An envelope as JSON text, and the caller that it is from or for. */
export interface Line {
  readonly text: string
  readonly caller?: Runtime.FiberContext | undefined
}

const gone = () => declined(Code.internal, "The host has gone.")

/** The way to the host. Everything goes through one queue, so that it arrives in the order in which it came about. */
export class Downstream {
  readonly outbox = new Feed<Line>()
  /** The callers of open requests, by progress token. */
  readonly watchers = new Map<unknown, Runtime.FiberContext>()
  private readonly questions = new Map<unknown, (answer: Answer) => void>()
  private asked = 0
  private deaf = false

  /** Writes until the scope closes, and then what is left. Gives an Effect that fails when a write does. */
  start<E>(send: (line: Line) => Effect.Effect<void, E>): Effect.Effect<Effect.Effect<void, E>, never, Scope.Scope> {
    const drain: Effect.Effect<void, E> = Effect.matchEffect(this.outbox.take(), {
      onFailure: () => Effect.void,
      onSuccess: (line) => Effect.flatMap(send(line), () => drain)
    })
    const flush = (writer: Fiber.Fiber<void, E>) => {
      this.outbox.end()
      // In a fiber of its own, since this one may have been interrupted, and then could not time anything out.
      const written = Effect.forkDetach(
        Effect.interruptible(Effect.timeoutOption(Fiber.await(writer), limits.lastWrites))
      )
      return Effect.andThen(Effect.flatMap(written, Fiber.await), Fiber.interrupt(writer))
    }
    return Effect.map(Effect.acquireRelease(Effect.forkDetach(drain), flush), Fiber.join)
  }

  write(text: string, caller?: Runtime.FiberContext): void {
    this.outbox.push({ text, caller }, text.length)
  }

  /** False for a message that cannot be written as JSON. */
  tell(message: Notification, caller = this.watchers.get(keyOf(message.params?.progressToken))): boolean {
    const text = encode(message.jsonrpc === "2.0" ? message : { ...message, jsonrpc: "2.0" })
    if (text._tag === "Success") this.write(text.success, caller)
    return text._tag === "Success"
  }

  /** Waits while the host is behind with its reading. */
  room(): Effect.Effect<void> {
    return roomIn(this.outbox)
  }

  /** Under an id of the bridge's own: a new session counts from the start, and would get answers meant for the old. */
  ask(request: Request): Answer {
    return Runtime.withFiberContext((caller) => this.askAs(caller, request))
  }

  private askAs(caller: Runtime.FiberContext, request: Request): Answer {
    return Effect.callback((resume) => {
      if (this.deaf) return resume(gone())
      const id = ++this.asked
      if (!this.tell({ ...request, id }, caller))
        return resume(declined(Code.invalidParams, "The request is nested too deeply."))
      this.questions.set(id, resume)
      return Effect.sync(() => {
        this.questions.delete(id)
        this.tell(notice("notifications/cancelled", { requestId: id, reason: "The answer is no longer needed" }))
      })
    })
  }

  answered(reply: Envelope): void {
    const id = Number(nearest(reply.id))
    const resume = this.questions.get(id)
    const error = errorOf(reply)
    this.questions.delete(id)
    resume?.(error ? declined(error.code, error.message, error.data) : Effect.succeed(objectOr(reply.result)))
  }

  /** The host will answer nothing more. */
  stopAsking(): void {
    this.deaf = true
    for (const resume of this.questions.values()) resume(gone())
    this.questions.clear()
  }
}
