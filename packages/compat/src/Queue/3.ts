import type { Effect } from "effect/Effect"
import * as Mailbox from "effect/Mailbox"

export type { Mailbox as Queue, ReadonlyMailbox as Dequeue } from "effect/Mailbox"

export const unbounded = <A, E = never>(): Effect<Mailbox.Mailbox<A, E>> => Mailbox.make()

export const bounded = <A, E = never>(capacity: number): Effect<Mailbox.Mailbox<A, E>> => Mailbox.make(capacity)

export const offer = <A, E>(queue: Mailbox.Mailbox<A, E>, item: A): Effect<boolean> => queue.offer(item)

export const offerUnsafe = <A, E>(queue: Mailbox.Mailbox<A, E>, item: A): boolean => queue.unsafeOffer(item)

export const take = <A, E>(queue: Mailbox.ReadonlyMailbox<A, E>): Effect<A, unknown> => queue.take

export const end = <A, E>(queue: Mailbox.Mailbox<A, E>): Effect<boolean> => queue.end
