import { isReadonlyArrayNonEmpty, type NonEmptyReadonlyArray } from "effect/Array"
import * as Cause from "effect/Cause"
import * as Channel from "effect/Channel"
import * as Effect from "effect/Effect"
import type { Option } from "effect/Option"
import type { Pull } from "effect/Pull"
import * as Stream from "effect/Stream"

export * from "effect/Stream"

/** Runs `next` for each batch of items, until it fails with `None`. */
export const fromBatches = <A, E, R>(next: Effect.Effect<ReadonlyArray<A>, Option<E>, R>): Stream.Stream<A, E, R> => {
  const pull: Pull<NonEmptyReadonlyArray<A>, E, void, R> = Effect.matchEffect(next, {
    onSuccess: (items) => (isReadonlyArrayNonEmpty(items) ? Effect.succeed(items) : pull),
    onFailure: (end) => Effect.fail(end._tag === "Some" ? end.value : Cause.Done())
  })
  return Stream.fromChannel(Channel.fromPull(Effect.succeed(pull)))
}
