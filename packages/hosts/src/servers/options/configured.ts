/** Options in which any value may come from configuration. `Config.unwrap` would want every one to. */
import * as Config from "#compat/Config"
import * as Effect from "effect/Effect"

type Whole = ((...args: never) => unknown) | URL | Uint8Array | { readonly pipe: unknown }

export type Configured<A> =
  Config.Config<A> | (A extends Whole ? A : A extends object ? { readonly [Name in keyof A]: Configured<A[Name]> } : A)

const isPlain = (value: unknown): value is object =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype

export function read<A>(given: Configured<A>): Effect.Effect<A, Config.ConfigError>
export function read(given: unknown): Effect.Effect<unknown, Config.ConfigError> {
  if (Config.isConfig(given)) return given
  if (Array.isArray(given)) return Effect.forEach(given, (item) => read<unknown>(item))
  if (!isPlain(given)) return Effect.succeed(given)
  return Effect.map(
    Effect.forEach(Object.entries(given), ([name, value]) =>
      Effect.map(read<unknown>(value), (found) => [name, found])
    ),
    Object.fromEntries
  )
}
