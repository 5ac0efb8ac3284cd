import type * as Effect from "effect/Effect"

export interface Issue {
  readonly path: ReadonlyArray<PropertyKey>
  readonly message: string
}

export type Check<A, R> = (value: unknown) => Effect.Effect<A, ReadonlyArray<Issue>, R>
