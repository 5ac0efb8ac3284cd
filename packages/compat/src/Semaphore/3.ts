export { makeSemaphore as make, type Semaphore, unsafeMakeSemaphore as makeUnsafe } from "effect/Effect"
