import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import * as Redacted from "effect/Redacted"
import type { BearerAuth, Challenge } from "../../BearerAuth.js"
import type { Authorization } from "../../McpError.js"
import type { Session } from "../../Session.js"
import type { Deadline, Expiry } from "../runtime/Deadline.js"
import type { Caller } from "../runtime/Lifetime.js"
import { withDelivery } from "../protocol/errors.js"

interface Round {
  readonly fiber: Fiber.RuntimeFiber<boolean, Authorization | Expiry>
  readonly challenge: Challenge
}

/** A 401 is about the token, which all requests share. A 403 may name a scope that only this one needs. */
const scopeOf = ({ headers, status }: Challenge): string | undefined =>
  status === 403 ? /\bscope="?([^",]*)/.exec(headers["www-authenticate"] ?? "")?.[1] : undefined

const valueOf = (token: Redacted.Redacted | undefined): string | undefined => token && Redacted.value(token)

/** Whether the outcome of the round for `first` stands for a request that was refused beside it. */
const speaksFor = (first: Challenge, other: Challenge, recovered: boolean): boolean => {
  const sameScope = scopeOf(first) === scopeOf(other)
  if (recovered) return sameScope || scopeOf(other) === undefined
  // A round that could not ask a person does not speak for a request that can.
  return sameScope && first.status === other.status && (other.background || !first.background)
}

/** Runs `BearerAuth.recover` once for all the requests that one token failed, in a fiber that none of them owns. */
export class AuthRecovery {
  /** Counts finished rounds. A request notes it before taking its token. */
  generation = 0
  private running: Round | undefined
  private last: Round | undefined

  constructor(
    readonly auth: BearerAuth,
    private readonly session: Session
  ) {}

  recover(
    challenge: Challenge,
    generation: number,
    deadline: Deadline
  ): Effect.Effect<boolean, Authorization | Expiry> {
    return Effect.withFiberRuntime((caller) => {
      const known = this.running ?? (generation === this.generation ? undefined : this.last)
      const round = known ?? this.start(challenge, deadline, caller)
      const finished = deadline.wait<Exit.Exit<boolean, Authorization | Expiry>>((resume) =>
        round.fiber.addObserver((exit) => resume(Effect.succeed(exit)))
      )
      return Effect.flatMap(finished, (exit) => {
        const { generation } = this
        const again = Effect.suspend(() => this.recover(challenge, generation, deadline))
        // That round was about another token, perhaps another tenant's. This one may have been replaced all the same.
        if (valueOf(round.challenge.rejected) !== valueOf(challenge.rejected)) {
          return Effect.flatMap(deadline.guard(this.auth.credential({ method: "POST", url: challenge.url })), (now) =>
            valueOf(now?.token) === valueOf(challenge.rejected) ? again : Effect.succeed(true)
          )
        }
        return speaksFor(round.challenge, challenge, Exit.isSuccess(exit) && exit.value)
          ? Effect.mapError(exit, (error) => withDelivery(error, deadline.delivery))
          : again
      })
    })
  }

  private start(challenge: Challenge, { parting }: Deadline, caller: Caller): Round {
    const { lifetime, settings, status } = this.session
    const recover = Effect.suspend(() => this.auth.recover(challenge))
    status.signingIn(true)
    const fiber = lifetime.fork(
      lifetime.run("Signing in", settings.allowance, (own) => own.guard(recover), parting),
      caller
    )
    const round = (this.running = { fiber, challenge })
    fiber.addObserver(() => {
      this.generation++
      this.running = undefined
      this.last = round
      status.signingIn(false)
    })
    return round
  }
}
