/** Every server that the user already has, from all the places where hosts keep them. */
import * as Effect from "#compat/Effect"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { isFile, readText } from "./files.js"
import { type Declared, parseServers } from "./hostFile.js"
import { type Place, placesOf, thisSystem } from "./places.js"

export interface Reading extends Place {
  readonly servers: ReadonlyArray<Declared>
  /** Why it could not be used. */
  readonly fault?: InvalidOption | undefined
  /** Empty if it could not be read. */
  readonly text: string
}

/** The files that are there, in the order in which they count. */
export const places: Effect.Effect<ReadonlyArray<Place>> = Effect.sync(() =>
  placesOf(thisSystem()).filter(({ file }) => isFile(file))
)

/** It never fails, since one broken file must not hide the others. Editors leave empty ones behind. */
export const readPlace = (place: Place): Effect.Effect<Reading> => {
  const faulty = (text: string) => (fault: InvalidOption) => ({ ...place, text, fault, servers: [] })
  const parse = (text: string): Effect.Effect<Reading> =>
    Effect.match(
      text.trim() === "" ? Effect.succeed([]) : parseServers(text, place.file, place.project ?? process.cwd()),
      {
        onSuccess: (servers = []) => ({ ...place, text, servers }),
        onFailure: faulty(text)
      }
    )
  return Effect.catch(Effect.flatMap(readText(place.file), parse), (fault) => Effect.succeed(faulty("")(fault)))
}
