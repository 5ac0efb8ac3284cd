import * as Effect from "#compat/Effect"
import * as Fiber from "#compat/Fiber"
import * as Redacted from "effect/Redacted"
import * as Result from "#compat/Result"
import * as Runtime from "#compat/Runtime"
import type { BearerAuth, Challenge } from "../../../BearerAuth.js"
import type { Authorization } from "../../../McpError.js"
import type { Deadline, Expiry } from "../../runtime/Deadline.js"
import { SingleFlight, type WhileAwaited } from "../../runtime/SingleFlight.js"
import type { Parts } from "../../connection/Core.js"

/** A challenge, as a request knows it. */
export type Refusal = Omit<Challenge, "askPerson">

interface Round {
  readonly refusal: Refusal
  readonly outcome: Result.Result<boolean, Authorization | Expiry>
}

/** A 401 is about the token, which all requests share. A 403 may name a scope that only this one needs. */
const scopeOf = ({ headers, status }: Refusal): string | undefined =>
  status === 403 ? /\bscope="?([^",]*)/.exec(headers["www-authenticate"] ?? "")?.[1] : undefined

const valueOf = (token: Redacted.Redacted | undefined): string | undefined => token && Redacted.value(token)

/** Whether the outcome of a round stands for a request that was refused beside it, with the same token. */
const speaksFor = ({ outcome, refusal: first }: Round, other: Refusal): boolean => {
  const sameScope = scopeOf(first) === scopeOf(other)
  if (Result.getOrElse(outcome, () => false)) return sameScope || scopeOf(other) === undefined
  // A round that could not ask a person does not speak for a request that can.
  return sameScope && first.status === other.status && (other.background || !first.background)
}

/** Runs `BearerAuth.recover` once for all the requests that one token failed, and never twice at a time. */
export class AuthRecovery {
  /** Counts finished rounds. A request notes it before taking its token. */
  generation = 0
  private last: Round | undefined
  private readonly flight: SingleFlight<Round>

  constructor(
    readonly auth: BearerAuth,
    private readonly core: Pick<Parts, "lifetime" | "settings" | "status">
  ) {
    this.flight = new SingleFlight(core.lifetime)
  }

  recover(refusal: Refusal, generation: number, deadline: Deadline): Effect.Effect<boolean, Authorization | Expiry> {
    return Effect.gen({ self: this }, function* () {
      for (let seen = generation; ;) {
        const since = this.flight.age === undefined && seen !== this.generation ? this.last : undefined
        const round =
          since ??
          (yield* this.flight.join(deadline, (whileAwaited) => this.run(refusal, whileAwaited, deadline.parting)))
        seen = this.generation
        if (valueOf(round.refusal.rejected) === valueOf(refusal.rejected)) {
          if (speaksFor(round, refusal)) return yield* Effect.fromResult(round.outcome)
          continue
        }
        // That round was about another token, perhaps another tenant's. This one may have been replaced all the same.
        const now = yield* deadline.guard(this.auth.credential({ method: "POST", url: refusal.url }))
        if (valueOf(now?.token) !== valueOf(refusal.rejected)) return true
      }
    })
  }

  /** A wait for a person ends with the last call that needs it. A refresh goes on, since cutting it can lose the token. */
  private run(refusal: Refusal, whileAwaited: WhileAwaited, parting: boolean): Effect.Effect<Round> {
    const { lifetime, settings, status } = this.core
    const askPerson: Challenge["askPerson"] = (wait) => lifetime.askPerson(whileAwaited(wait))
    const recover = Effect.suspend(() => this.auth.recover({ ...refusal, askPerson }))
    return Effect.acquireUseRelease(
      // A fiber of the connection's, so that closing waits for what it does uninterruptibly, such as saving a token.
      Runtime.withFiberContext<Fiber.Fiber<boolean, Authorization>>((caller) => {
        status.signingIn(true)
        return Effect.succeed(lifetime.fork(recover, caller))
      }),
      (fiber) =>
        lifetime
          .run("Signing in", settings.allowance, (own) => own.guard(Effect.flatten(Fiber.await(fiber))), parting)
          .pipe(
            Effect.result,
            Effect.map((outcome) => {
              this.generation++
              return (this.last = { refusal, outcome })
            })
          ),
      (fiber) =>
        Effect.sync(() => {
          Fiber.interruptUnsafe(fiber)
          status.signingIn(false)
        })
    )
  }
}
