/** Effect 3's `Either` has other members, and is an Effect, which a `Result` is not. */
import type { Option } from "effect/Option"

export interface Success<A> {
  readonly _tag: "Success"
  readonly success: A
}

export interface Failure<E> {
  readonly _tag: "Failure"
  readonly failure: E
}

export type Result<A, E = never> = Success<A> | Failure<E>

export const succeed = <A>(success: A): Result<A> => ({ _tag: "Success", success })

export const fail = <E>(failure: E): Result<never, E> => ({ _tag: "Failure", failure })

const nothing: Result<void> = succeed(undefined)

export const isSuccess = <A, E>(self: Result<A, E>): self is Success<A> => self._tag === "Success"

export const isFailure = <A, E>(self: Result<A, E>): self is Failure<E> => self._tag === "Failure"

export const match = <A, E, B, C = B>(
  self: Result<A, E>,
  cases: { readonly onFailure: (failure: E) => B; readonly onSuccess: (success: A) => C }
): B | C => (isSuccess(self) ? cases.onSuccess(self.success) : cases.onFailure(self.failure))

export const flatMap = <A, E, B, E2>(self: Result<A, E>, next: (success: A) => Result<B, E2>): Result<B, E | E2> =>
  isSuccess(self) ? next(self.success) : self

export const orElse = <A, E, B, E2>(self: Result<A, E>, other: (failure: E) => Result<B, E2>): Result<A | B, E2> =>
  isSuccess(self) ? self : other(self.failure)

export const map = <A, E, B>(self: Result<A, E>, change: (success: A) => B): Result<B, E> =>
  isSuccess(self) ? succeed(change(self.success)) : self

export const mapError = <A, E, E2>(self: Result<A, E>, change: (failure: E) => E2): Result<A, E2> =>
  isSuccess(self) ? self : fail(change(self.failure))

export const mapBoth = <A, E, B, E2>(
  self: Result<A, E>,
  cases: { readonly onFailure: (failure: E) => E2; readonly onSuccess: (success: A) => B }
): Result<B, E2> => mapError(map(self, cases.onSuccess), cases.onFailure)

export const getOrElse = <A, E, B>(self: Result<A, E>, other: (failure: E) => B): A | B =>
  isSuccess(self) ? self.success : other(self.failure)

export const getOrUndefined = <A, E>(self: Result<A, E>): A | undefined => (isSuccess(self) ? self.success : undefined)

export const merge = <A, E>(self: Result<A, E>): A | E => (isSuccess(self) ? self.success : self.failure)

export const fromOption = <A, E>(self: Option<A>, onNone: () => E): Result<A, E> =>
  self._tag === "Some" ? succeed(self.value) : fail(onNone())

function attempt<A>(run: () => A): Result<A, unknown>
function attempt<A, E>(options: { readonly try: () => A; readonly catch: (thrown: unknown) => E }): Result<A, E>
function attempt(
  given: (() => unknown) | { readonly try: () => unknown; readonly catch: (thrown: unknown) => unknown }
): Result<unknown, unknown> {
  try {
    return succeed(typeof given === "function" ? given() : given.try())
  } catch (thrown) {
    return fail(typeof given === "function" ? thrown : given.catch(thrown))
  }
}

type Any = Result<unknown, unknown>

type SuccessOf<R> = R extends Success<infer A> ? A : never

type FailureOf<R> = R extends Failure<infer E> ? E : never

export function all<A, E>(results: ReadonlyArray<Result<A, E>>): Result<Array<A>, E>
export function all<Members extends Readonly<Record<string, Any>>>(
  results: Members
): Result<{ -readonly [Name in keyof Members]: SuccessOf<Members[Name]> }, FailureOf<Members[keyof Members]>>
export function all(results: ReadonlyArray<Any> | Readonly<Record<string, Any>>): Any {
  const entries: Array<[string, unknown]> = []
  for (const [name, result] of Object.entries(results)) {
    if (isFailure(result)) return result
    entries.push([name, result.success])
  }
  return succeed(Array.isArray(results) ? entries.map(([, value]) => value) : Object.fromEntries(entries))
}

export { attempt as try, nothing as void }
