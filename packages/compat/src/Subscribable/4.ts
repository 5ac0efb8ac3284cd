/** Effect 4 has none. As in Effect 3, it is also the Effect that gets its value. */
import * as Effect from "effect/Effect"
import type { Stream } from "effect/Stream"

interface Parts<A> {
  readonly get: Effect.Effect<A>
  /** The value, then each new one. */
  readonly changes: Stream<A>
}

export interface Subscribable<A> extends Effect.Effect<A>, Parts<A> {}

export const make = <A>({ changes, get }: Parts<A>): Subscribable<A> =>
  Object.assign(
    Effect.suspend(() => get),
    { changes, get }
  )
