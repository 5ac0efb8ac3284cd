import * as Channel from "effect/Channel"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"

/** As `Stream.unwrapScoped`, which would bring all of concurrent merging into what a page loads at first. */
export const scopedStream = <A, E, E2>(
  open: Effect.Effect<Stream.Stream<A, E>, E2, Scope.Scope>
): Stream.Stream<A, E | E2> => Stream.fromChannel(Channel.unwrapScoped(Effect.map(open, Stream.toChannel)))
