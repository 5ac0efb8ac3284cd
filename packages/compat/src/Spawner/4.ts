import * as Effect from "effect/Effect"
import type { Process, Spawn } from "./process.js"

export type { Process, Spawn }

/** On Effect 4 the client always starts a child itself. */
export const provided: Effect.Effect<Spawn | undefined> = Effect.succeed(undefined)
