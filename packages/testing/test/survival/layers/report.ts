/** A failure in a form to read: the scenario less its defaults, and what happened in order. */
import { inspect } from "node:util"
import { told } from "./facts.js"
import { type Scenario, times } from "./scenario.js"
import type { Story } from "./story.js"

const defaults: Record<string, unknown> = {
  approval: "yes",
  maxTimeout: times.maxTimeout,
  slice: 2048,
  tenant: "ada"
}

const isPlain = ([name, value]: [string, unknown]) =>
  !value || value === defaults[name] || (Array.isArray(value) && value.length === 0)

/** Zero is worth showing where it is a time that could have been `null`. */
const brief = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.map(brief)
  if (typeof value !== "object" || value === null) return value
  const shown = Object.entries(value).filter(
    (entry) => !isPlain(entry) || (entry[1] === 0 && /^(at|from|abortAfter|closeAt)$/.test(entry[0]))
  )
  return Object.fromEntries(shown.map(([name, member]) => [name, brief(member)]))
}

export const describe = (scenario: Scenario): string => inspect(brief(scenario), { depth: null, breakLength: 120 })

type Line = readonly [at: number | undefined, text: string]

const linesOf = (story: Story): Array<Line> => [
  ...story.scenario.upsets.map(({ at, kind }): Line => [at, `upset: ${kind}`]),
  ...story.closings.map(({ at }, program): Line => [at, `program ${program} is closed`]),
  ...story.calls.map(({ name, startedAt }): Line => [startedAt, `${name} starts`]),
  ...story.callbacks.map(({ as, at, name }): Line => [at, `${name} runs as ${as?.name ?? "nobody"}`]),
  ...story.stalls.map(({ at, hangs, step }): Line => [at, `the store's ${step} ${hangs ? "hangs" : "is slow"}`]),
  ...story.requests.map(({ at, call, token, what }): Line => [
    at,
    `> ${what} as ${token ?? "nobody"}${call ? `, ${call}` : ""}`
  ]),
  ...story.hits.map(({ at, kind, what }): Line => [at, `fault: ${kind} on ${what}`]),
  ...story.runs.map(({ at, job, tenant, tool }): Line => [at, `${tool} runs ${job} for ${tenant}`]),
  ...story.pushes.map(({ at }, index): Line => [at, `push ${index + 1}`]),
  ...story.readers.flatMap(({ end, items, name }) => [
    ...items.map((item): Line => [item.at, `${name} hears ${"n" in item ? item.n : `a gap: ${item.gap}`}`]),
    [end?.at, `${name} stops: ${end?.why}`] as const
  ]),
  ...story.calls.flatMap((call): Array<Line> => [
    [call.abortedAt, `${call.name} is aborted`],
    [call.endedAt, `${call.name} ends with ${told(call)}`]
  ])
]

/** Lines of the same millisecond are grouped by their kind. A line that comes again at once is counted. */
export const timeline = (story: Story): string => {
  const lines = linesOf(story).flatMap(([at, text]) => (at === undefined || at < 0 ? [] : [{ at, text, times: 1 }]))
  const folded: typeof lines = []
  for (const line of lines.sort((a, b) => a.at - b.at)) {
    const last = folded.at(-1)
    if (last?.text === line.text) last.times++
    else folded.push(line)
  }
  return folded
    .map(
      ({ at, text, times }) => `${String(Math.round(at)).padStart(7)}  ${text}${times > 1 ? ` (${times} times)` : ""}`
    )
    .join("\n")
}

/** A breach without its names, numbers and messages, so that those of one kind can be counted together. */
export const kindOf = (breach: string): string =>
  breach
    .split("\n")[0]!
    .replace(/\b(call|retry|reader)-\d+/g, "a $1")
    .replace(/\b(ada|bo|cy)\b/g, "a tenant")
    .replace(/\bk\d\b|\[[\d,]*\]|[\d.]+(?= ms| times)|\d+ after \d+/g, "…")
    .replace(/( got \w+ \([\w-]+\)| because \w+): .*/, "$1")
