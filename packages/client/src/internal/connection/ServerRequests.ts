import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import { limits } from "../protocol/limits.js"
import { Code } from "../protocol/messages.js"
import type { Envelope, Request } from "../protocol/types.js"
import type { ServerRequestHandler } from "../../ServerRequestHandler.js"
import type { Session } from "../../Session.js"
import type { Attempt } from "./Attempt.js"
import { encode } from "../protocol/errors.js"

/** Runs the handler for each of a server's requests, apart from the stream that brought it. */
export class ServerRequests {
  private readonly running = new Map<string, Fiber.RuntimeFiber<unknown>>()
  private active = 0

  constructor(
    private readonly session: Session,
    private readonly send: (reply: Envelope) => Effect.Effect<void, Error>
  ) {}

  /** `waiting` are the calls that may depend on the answer; their deadlines stand still until it is sent. */
  start(handler: ServerRequestHandler, request: Request, waiting: ReadonlyArray<Attempt>): void {
    const { generation, lifetime } = this.session
    // Past twice the limit even refusals would pile up without bound.
    if (this.active >= limits.serverRequests * 2) return
    const failure = (message: string) => ({ error: { code: Code.internal, message } })
    const outcome: Effect.Effect<Envelope> =
      this.active >= limits.serverRequests
        ? Effect.succeed(failure("The client has too many requests to answer"))
        : Effect.match(
            Effect.suspend(() => handler.handle(request)),
            {
              onSuccess: (result) =>
                typeof encode(result) === "string" ? { result } : failure("The client's answer is not JSON"),
              onFailure: ({ code, data, message }) => ({ error: { code, message, data } })
            }
          )
    const reply = (members: Envelope) =>
      generation === this.session.generation ? this.send({ jsonrpc: "2.0", id: request.id, ...members }) : Effect.void
    const key = String(request.id)
    this.active++
    for (const call of waiting) call.deadline.hold()
    const fiber = lifetime.fork(
      outcome.pipe(
        Effect.catchAllDefect(() => Effect.succeed(failure("The client's handler failed"))),
        Effect.flatMap(reply),
        // A call's result may come, and the client be closed, before the server has acknowledged the answer.
        Effect.catchAll((error) =>
          lifetime.closed ? Effect.void : Effect.logWarning(`An answer did not reach the MCP server. ${error.message}`)
        )
      ),
      waiting.at(-1)?.caller
    )
    this.running.set(key, fiber)
    fiber.addObserver(() => {
      this.active--
      if (this.running.get(key) === fiber) this.running.delete(key)
      for (const call of waiting) call.deadline.release()
    })
  }

  /** Says whether there was such a request. */
  cancel(id: unknown): boolean {
    const fiber = this.running.get(String(id))
    fiber?.unsafeInterruptAsFork(FiberId.none)
    return fiber !== undefined
  }

  cancelAll(): void {
    for (const id of [...this.running.keys()]) this.cancel(id)
  }
}
