import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import type { Option } from "effect/Option"
import * as Stream from "effect/Stream"

export * from "effect/Stream"
export {
  catchAll as catch,
  execute as fromEffectDrain,
  flattenIterables as flattenIterable,
  repeatEffect as fromEffectRepeat,
  unwrapScoped as unwrap
} from "effect/Stream"
export { toStream as fromQueue } from "effect/Mailbox"

/** Runs `next` for each batch of items, until it fails with `None`. */
export const fromBatches = <A, E, R>(next: Effect.Effect<ReadonlyArray<A>, Option<E>, R>): Stream.Stream<A, E, R> =>
  Stream.repeatEffectChunkOption(Effect.map(next, Chunk.unsafeFromArray))
