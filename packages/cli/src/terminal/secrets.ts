/** The secrets that this run was given, which are taken out of what it says. */
import { escape } from "node:querystring"
import { readJson, writeJson } from "#internal/protocol/json"

/** `sure` ones are hidden in a server's listings too, where hiding any other value could spoil a name or a URI. */
export type Certainty = "sure" | "possible"

export const hidden = "<redacted>"

/** A shorter value matches by chance. */
const shortest = 6

const known: Record<Certainty, Array<string>> = { sure: [], possible: [] }

/** A server may repeat a value in a URL or in JSON, and a log has a value of several lines one line at a time. */
const spellingsOf = (secret: string): Array<string> =>
  [secret, escape(Buffer.from(secret).toString()), JSON.stringify(secret).slice(1, -1), ...secret.split(/\r?\n/)]
    .map((spelling) => spelling.trim())
    .filter((spelling) => spelling.length >= shortest)

export const conceal = (secrets: Readonly<Record<Certainty, ReadonlyArray<string>>>): void => {
  const joined = (...lists: Array<ReadonlyArray<string>>) =>
    [...new Set(lists.flat())].sort((a, b) => b.length - a.length)
  known.sure = joined(known.sure, secrets.sure.flatMap(spellingsOf))
  known.possible = joined(known.possible, known.sure, secrets.possible.flatMap(spellingsOf))
}

/** A long message is cut short with an ellipsis, which may fall within a secret. */
const without = (text: string, secret: string): string => {
  const [start, clean] = [secret.slice(0, shortest), text.replaceAll(secret, hidden)]
  const at = clean.lastIndexOf(start)
  const end = at === -1 ? -1 : clean.indexOf("…", at)
  return end !== -1 && secret.startsWith(clean.slice(at, end)) ? clean.slice(0, at) + hidden + clean.slice(end) : clean
}

export const discreet = (text: string, certainty: Certainty = "possible"): string =>
  known[certainty].reduce(without, text)

/** Changes only the values that are text, so the JSON stays whole. */
export const discreetJson = (json: string, certainty: Certainty = "possible"): string =>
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
