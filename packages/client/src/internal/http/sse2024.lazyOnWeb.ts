import * as Effect from "effect/Effect"
import type { Io } from "../../McpError.js"
import * as module from "./sse2024.js"

/** At hand, except in `/web`, which loads it on first use: see scripts/lazyOnWeb.mjs. */
export const sse2024: Effect.Effect<typeof module, Io> = Effect.succeed(module)
