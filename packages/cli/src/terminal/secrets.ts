/** The secrets that this run was given, which are taken out of what it says. */
import { blanker } from "#internal/protocol/values/blank"
import { readJson, writeJson } from "#internal/protocol/values/json"

/** `sure` ones are hidden in a server's listings too, where hiding any other value could spoil a name or a URI. */
export type Certainty = "sure" | "possible"

const known: Record<Certainty, Array<string>> = { sure: [], possible: [] }
const blanks = { sure: blanker([]), possible: blanker([]) }

export const conceal = (certainty: Certainty, secrets: ReadonlyArray<string>): void => {
  known[certainty].push(...secrets)
  blanks[certainty] = blanker(known[certainty])
}

export const discreet = (text: string, certainty: Certainty = "possible"): string => blanks[certainty](text)

/** Changes only the values that are text, so the JSON stays whole. */
const discreetJson = (json: string, certainty: Certainty = "possible"): string =>
  discreet(json, certainty) === json
    ? json
    : json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g, (literal, colon) =>
        colon ? literal : JSON.stringify(discreet(JSON.parse(literal), certainty))
      )

export const discreetValue = <A extends object>(value: A, certainty: Certainty = "possible"): A => {
  if (known[certainty].length === 0) return value
  const json = writeJson(value)
  const clean = discreetJson(json, certainty)
  return clean === json ? value : readJson<A>(clean)
}

/** For a line to a host. Results pass as they are. */
export const discreetError = (line: string): string => (/^\[?\{[^{]*"error":/.test(line) ? discreetJson(line) : line)
