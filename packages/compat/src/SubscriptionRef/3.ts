import type { Stream } from "effect/Stream"
import type { SubscriptionRef } from "effect/SubscriptionRef"

export * from "effect/SubscriptionRef"

export const changes = <A>(ref: SubscriptionRef<A>): Stream<A> => ref.changes
