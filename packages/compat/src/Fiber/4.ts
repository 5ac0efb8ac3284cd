import type { Exit } from "effect/Exit"
import type { Fiber } from "effect/Fiber"
import { later } from "../later.js"

export * from "effect/Fiber"

/** The fiber stops in a later turn. */
export const interruptUnsafe = (fiber: Fiber<unknown, unknown> | undefined): void =>
  fiber && later(() => fiber.interruptUnsafe())

export const pollUnsafe = <A, E>(fiber: Fiber<A, E>): Exit<A, E> | undefined => fiber.pollUnsafe()
