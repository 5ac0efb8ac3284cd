/** Who among the user's entries may have made a sign-in that names only its URL. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { canonical } from "#internal/protocol/messages"
import { subjectOf } from "#hosts/switches/settings"
import { filledIn } from "#node/config/hostFile"
import type { Origin } from "../connection/target.js"
import { parseParameter, serverAt, shaping } from "../connection/values.js"
import { bridgeWords } from "./cycles.js"
import { findQuietly } from "./lookup.js"
import type { Found } from "./standing.js"
import type { Variables } from "./variables.js"

const parametersIn = (words: ReadonlyArray<string>): Variables => {
  const parted = words.flatMap((word) => word.split(/(?<=^--auth(?:orize)?-param)=/))
  const pairs = parted.filter((_, index) => /^--auth(orize)?-param$/.test(parted[index - 1] ?? ""))
  return shaping(
    Object.fromEntries(
      pairs.flatMap((pair) =>
        Either.match(parseParameter(pair, process.env), { onLeft: () => [], onRight: (one) => [one] })
      )
    )
  )
}

/** Entries of one name in several hosts' files are one server. Parameters can stand only in an entry for a bridge. */
export const isOnlyUserOf = (
  url: string,
  { config, key, isEntry }: Origin,
  parameters: Variables
): Effect.Effect<boolean> =>
  Effect.map(findQuietly(config), (all) => {
    const name = isEntry ? key[0] : undefined
    const wordsOf = (server: Found) => bridgeWords(server).map((word) => filledIn(server, word))
    const isAt = (address: string | undefined) => address !== undefined && serverAt(address) === serverAt(url)
    // A cloned folder cannot take the user's sign-in away by naming its URL.
    const home = all.find((server) => isEntry && server.file === key[1])?.project
    const known = all.filter(({ project, state }) => project === undefined || project === home || state === "enabled")
    const direct = known.filter((server) =>
      isAt(subjectOf(server.name, server.given, (text) => filledIn(server, text)).url)
    )
    const bridges = known.map(wordsOf).filter((words) => words.some((word) => word === name || isAt(word)))
    const isAlike = (words: ReadonlyArray<string>) => canonical(parametersIn(words)) === canonical(parameters)
    return (
      direct.every((server) => server.name === name) &&
      bridges.every(isAlike) &&
      (bridges.length > 0 || Object.keys(parameters).length === 0)
    )
  })
