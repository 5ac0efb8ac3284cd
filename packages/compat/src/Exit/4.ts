import { findErrorOption } from "effect/Cause"
import type { Exit } from "effect/Exit"
import { getOrUndefined } from "effect/Option"

export * from "effect/Exit"

/** The error, if it is a failure and has one. */
export const errorOf = <E>(exit: Exit<unknown, E> | undefined): E | undefined =>
  exit?._tag === "Failure" ? getOrUndefined(findErrorOption(exit.cause)) : undefined
