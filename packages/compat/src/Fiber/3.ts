import type { Exit } from "effect/Exit"
import type { RuntimeFiber } from "effect/Fiber"
import * as FiberId from "effect/FiberId"

export * from "effect/Fiber"

export type Fiber<A, E = never> = RuntimeFiber<A, E>

/** The fiber stops in a later turn. */
export const interruptUnsafe = (fiber: Fiber<unknown, unknown> | undefined): void =>
  fiber?.unsafeInterruptAsFork(FiberId.none)

export const pollUnsafe = <A, E>(fiber: Fiber<A, E>): Exit<A, E> | undefined => fiber.unsafePoll() ?? undefined
