import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

export * from "effect/Layer"

export const fail = <E>(error: E): Layer.Layer<unknown, E> => Layer.effectContext<unknown, E, never>(Effect.fail(error))
