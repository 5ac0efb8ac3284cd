import { failureOption } from "effect/Cause"
import type { Exit } from "effect/Exit"
import { getOrUndefined } from "effect/Option"

export * from "effect/Exit"
export { isInterrupted as hasInterrupts } from "effect/Exit"

/** The error, if it is a failure and has one. */
export const errorOf = <E>(exit: Exit<unknown, E> | undefined): E | undefined =>
  exit?._tag === "Failure" ? getOrUndefined(failureOption(exit.cause)) : undefined
