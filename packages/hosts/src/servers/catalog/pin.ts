/** What it means for a tool's definition, or a server's instructions, to have changed. */
import { isSameJson } from "#internal/protocol/values/json"
import { rounded } from "#internal/protocol/values/largeIntegers"
import { canonical } from "#internal/protocol/messages"
import type { Tool } from "#internal/protocol/types"
import type { Listing, Saved } from "./catalog.js"
import type { ToolChange } from "../types.js"

/** All that a model reads of a tool, and the hints, which decide whether a call is sent twice. */
const pinned = ["title", "description", "inputSchema", "outputSchema", "annotations"]

/** Earlier releases stored large integers rounded. Such a pin stands, and takes the digits at the next listing. */
const isUnchanged = (before: string, after: unknown): boolean =>
  before === canonical(after) || before === canonical(rounded(after))

const membersThatDiffer = (before: Tool | undefined, after: Tool | undefined): Array<string> =>
  isSameJson(before, after) ? [] : pinned.filter((member) => !isUnchanged(canonical(before?.[member]), after?.[member]))

export const isSameDefinition = (before: Tool, after: Tool): boolean => membersThatDiffer(before, after).length === 0

export const byOwnName = (tools: ReadonlyArray<Tool>): ReadonlyMap<string, Tool> =>
  new Map(tools.map((tool) => [tool.name, tool]))

const toolChanges = (saved: ReadonlyArray<Tool>, listed: ReadonlyArray<Tool>): Array<ToolChange> => {
  const [old, now] = [byOwnName(saved), byOwnName(listed)]
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((name) => {
    const [before, after] = [old.get(name), now.get(name)]
    const members = membersThatDiffer(before, after)
    return members.length > 0 ? [{ name, members, before, after }] : []
  })
}

const name = "(instructions)"

const asTool = ({ instructions }: Listing): Tool | undefined =>
  instructions === undefined ? undefined : { name, inputSchema: {}, instructions }

export const changesBetween = (saved: Listing, listed: Listing): Array<ToolChange> => [
  ...toolChanges(saved.tools, listed.tools),
  ...(saved.instructions === listed.instructions
    ? []
    : [{ name, members: ["instructions"], before: asTool(saved), after: asTool(listed) }])
]

/** The entry once a server has listed `now`. Pins stand until `accept`, also for a group that shares them and has no `pin`. */
export const afterListing = (saved: Saved | undefined, now: Listing, pin: boolean): Saved => {
  if (!pin && !saved?.pinned) return now
  if (!saved || changesBetween(saved, now).length === 0) return { ...now, pinned: true }
  // Instructions that are merely new do not keep the entry from following a new token. Old ones stay with their user.
  const follows = saved.instructions === undefined && toolChanges(saved.tools, now.tools).length === 0
  const pins = follows ? { ...saved, ...now, user: now.user, instructions: undefined } : saved
  return pin ? { ...pins, pinned: true } : { ...pins, latest: now }
}

/** What a group lists from an entry while the server is not running. */
export const listingIn = ({ latest, pinned: _, ...own }: Saved, pin: boolean): Listing => (pin ? own : (latest ?? own))
