import type { Latch } from "effect/Effect"

export { type Latch, makeLatch as make, unsafeMakeLatch as makeUnsafe } from "effect/Effect"

export const openUnsafe = (latch: Latch | undefined): void => latch?.unsafeOpen()

export const closeUnsafe = (latch: Latch): void => latch.unsafeClose()
