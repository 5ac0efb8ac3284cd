import * as Effect from "effect/Effect"
import type { SignIn } from "../../../BearerAuth.js"
import type * as Wire from "../../../Wire.js"
import { limits } from "../../protocol/limits.js"
import { within } from "../../runtime/Deadline.js"
import type { Lifetime } from "../../runtime/Lifetime.js"

/** What comes on a stream within this long of a look at the sign-in is let through without another. */
const trustedFor = 1_000

/** Notices that a connection's user has signed out, or that another has taken their place. */
export class SignInWatch {
  private id: string | undefined
  private lookedAt = -Infinity
  private onEnd: (() => void) | undefined

  constructor(
    private readonly signIn: SignIn,
    private readonly lifetime: Lifetime
  ) {}

  /** Gives the way to stop. */
  start(onEnd: () => void): () => void {
    this.onEnd = onEnd
    return this.signIn.watch(() => void this.lifetime.fork(this.look))
  }

  /** A store that cannot be read says nothing of the sign-in. */
  readonly look: Effect.Effect<void> = Effect.ignore(
    Effect.suspend(() => {
      this.lookedAt = this.lifetime.now()
      return Effect.map(this.signIn.id, (id) => {
        const hasEnded = this.id !== undefined && id !== this.id
        this.id = id
        if (hasEnded) this.onEnd?.()
      })
    })
  )

  /**
   * A wire for streams that stay open. Another process may have signed the user out, and to ask the store all the time
   * would cost each idle client. So it is asked when something comes, and that waits for the answer.
   */
  guarding(wire: Wire.Wire): Wire.Wire {
    return {
      exchange: (request, receiver) => {
        const whose = this.id
        let held: Array<() => void> | undefined
        let isAborted = false
        const release = () => {
          for (const pass of held ?? []) if (!isAborted) pass()
          held = undefined
        }
        const inOrder = (pass: () => void) => void (held ? held.push(pass) : pass())
        const control = wire.exchange(request, {
          onHead: (head) => receiver.onHead(head),
          onChunk: (chunk) => {
            const isDue = !held && this.id !== undefined && this.lifetime.now() - this.lookedAt >= trustedFor
            if (isDue) held = []
            // The stream of a sign-in that has ended is closed a moment later.
            inOrder(() => (whose === undefined || whose === this.id) && receiver.onChunk(chunk))
            if (!isDue) return
            const looked = this.lifetime.run("The sign-in", within(limits.asideTimeout), (own) => own.guard(this.look))
            this.lifetime.fork(Effect.ignore(looked)).addObserver(release)
          },
          onEnd: () => inOrder(() => receiver.onEnd()),
          onError: (error) => inOrder(() => receiver.onError(error))
        })
        return {
          pause: () => control.pause(),
          resume: () => control.resume(),
          abort: () => ((isAborted = true), control.abort()),
          disown: () => control.disown?.()
        }
      }
    }
  }
}
