import * as Effect from "#compat/Effect"
import * as Fiber from "#compat/Fiber"
import * as Result from "#compat/Result"
import type { RpcError } from "../../../McpError.js"
import type { ServerRequestHandler } from "../../../ServerRequestHandler.js"
import { declined, encode } from "../../protocol/errors.js"
import { limits } from "../../protocol/limits.js"
import { Code, objectOr } from "../../protocol/messages.js"
import type { Envelope, JsonObject, Request } from "../../protocol/types.js"
import { Feed, type Congestion } from "../../runtime/Feed.js"
import type { Caller } from "../../call/Caller.js"
import type { Core } from "../Core.js"
import type { Attempt } from "../Attempt.js"
import { type Guess, Question } from "./Question.js"

const failed = (message: string) => declined(Code.internal, message)

const membersOf = (answer: Effect.Effect<JsonObject, RpcError>): Effect.Effect<Envelope> =>
  answer.pipe(
    Effect.catchDefect(() => failed("The client's handler failed")),
    Effect.match({
      onSuccess: (result): Envelope => ({ result }),
      onFailure: ({ code, data, message }) => ({ error: { code, message, data } })
    }),
    Effect.map((members) =>
      Result.isSuccess(encode(members))
        ? members
        : { error: { code: Code.internal, message: "The client's answer is not JSON" } }
    )
  )

/** Only these wait for a person or a model. */
const takesTime = ({ method }: Request): boolean => method !== "ping" && method !== "roots/list"

export type SendAnswer = (reply: Envelope, caller: Caller | undefined) => Effect.Effect<void, Error>

/** Which call a request of the server's is for. */
interface Origin {
  /** The call on whose own stream it came. */
  readonly owner: Attempt | undefined
  readonly guess: Guess
  /** Known only where no other call can be meant. */
  readonly caller: Caller | undefined
}

/** Runs the handler for each of a server's requests, apart from the stream that brought it. */
export class ServerRequests {
  private readonly running = new Map<string, Fiber.Fiber<unknown>>()
  /** Accepted visits to a URL, by their `elicitationId`. The person is busy there until the server says otherwise. */
  private readonly visits = new Map<unknown, Question>()
  /** One item for each answer that is not being waited for, so that a flood of pings slows its stream. */
  private readonly replies = new Feed<void>()
  private open = 0
  private openBytes = 0

  constructor(
    private readonly core: Pick<Core, "inTurn" | "known" | "lifetime" | "settings">,
    private readonly send: SendAnswer
  ) {}

  get congestion(): Congestion | undefined {
    return this.replies.load >= 1 ? this.replies : undefined
  }

  start(handler: ServerRequestHandler, request: Request, bytes: number, { caller, guess, owner }: Origin): void {
    const { core } = this
    const { generation } = core.known
    const handled = Effect.suspend(() => handler.handle(request))
    const isPing = request.method === "ping"
    const question =
      isPing || this.isFull
        ? undefined
        : takesTime(request)
          ? new Question(core.lifetime, owner, owner ? undefined : guess)
          : new Question(core.lifetime, undefined)
    const answer = question
      ? this.ask(question, request, bytes, handled)
      : isPing
        ? handled
        : failed("The client has too many questions waiting")
    const reply = (members: Envelope) =>
      Effect.acquireUseRelease(
        Effect.sync(() => this.replies.push(undefined, 0)),
        () =>
          generation === core.known.generation
            ? this.send({ jsonrpc: "2.0", id: request.id, ...members }, caller)
            : Effect.void,
        () => Effect.sync(() => this.replies.shift())
      )
    const answered = Effect.flatMap(membersOf(answer), reply).pipe(
      // A call's result may come, and the client be closed, before the server has acknowledged the answer.
      Effect.catch((error) =>
        core.lifetime.closed
          ? Effect.void
          : Effect.logWarning(`An answer did not reach the MCP server. ${error.message}`)
      )
    )
    const key = String(request.id)
    const fiber = core.lifetime.fork(answered, caller?.context)
    this.running.set(key, fiber)
    fiber.addObserver(() => this.running.get(key) === fiber && this.running.delete(key))
  }

  /** The server has withdrawn it. Says whether there was such a request. */
  cancel(id: unknown): boolean {
    const fiber = this.running.get(String(id))
    Fiber.interruptUnsafe(fiber)
    return fiber !== undefined
  }

  cancelAll(): void {
    for (const id of [...this.running.keys()]) this.cancel(id)
  }

  visitEnded(elicitationId: unknown): void {
    this.visits.get(elicitationId)?.close()
    this.visits.delete(elicitationId)
  }

  private get isFull(): boolean {
    return (
      this.open >= this.core.settings.maxOpenQuestions + limits.queuedQuestions || this.openBytes > limits.queuedBytes
    )
  }

  private ask(
    question: Question,
    request: Request,
    bytes: number,
    handled: Effect.Effect<JsonObject, RpcError>
  ): Effect.Effect<JsonObject, RpcError> {
    const params = objectOr(request.params)
    const unwanted = Effect.andThen(question.unwanted.await, failed("The call that this was asked for has ended"))
    const inTurn = this.core.inTurn(handled)
    this.open++
    this.openBytes += bytes
    return Effect.onExit(takesTime(request) ? Effect.raceFirst(inTurn, unwanted) : inTurn, (exit) =>
      Effect.sync(() => {
        this.open--
        this.openBytes -= bytes
        const visits = params.mode === "url" && exit._tag === "Success" && objectOr(exit.value).action === "accept"
        if (!visits || !question.waiter) return question.close()
        for (const [id, earlier] of this.visits) if (!earlier.waiter) this.visits.delete(id)
        this.visitEnded(params.elicitationId)
        this.visits.set(params.elicitationId, question)
      })
    )
  }
}
