/** A `CallJournal` in a folder, which the processes of one machine can share. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Options } from "effect-mcp-client/CallJournal"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { CallJournal } from "#internal/client/Journal"

/** Makes the folder if there is none. */
export const make = (path: string | URL, options: Options = {}): Effect.Effect<CallJournal, InvalidOption> =>
  Effect.flatMap(
    // A program with no journal loads none of it.
    Effect.promise(() => import("./journal/folder.js")),
    ({ inFolder }) => inFolder(path, options)
  )

export const layer = (path: string | URL, options?: Options): Layer.Layer<CallJournal, InvalidOption> =>
  Layer.effect(CallJournal, make(path, options))
