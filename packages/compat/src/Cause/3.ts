export * from "effect/Cause"
export {
  failureOption as findErrorOption,
  isFailure as hasFails,
  isInterrupted as hasInterrupts,
  isInterruptedOnly as hasInterruptsOnly
} from "effect/Cause"

/** The end of a queue, which Effect 3 has no error for. */
export type Done = never
