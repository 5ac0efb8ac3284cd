/** Which of the entries in all files count, and which need the user's approval first. */
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import { resolve } from "node:path"
import { canonical } from "#internal/protocol/messages"
import { textsIn, together } from "#hosts/switches/switches"
import { isWhole } from "#node/config/dialects"
import { type Declared, filledIn } from "#node/config/hostFile"
import { withHome } from "../input/files.js"
import { objectOr, textOr } from "../input/json.js"
import { launchOf } from "./approvals.js"
import { filesNamedBy } from "./project.js"

export interface Placed extends Declared {
  /** The program whose file it is in, unless that file was given. */
  readonly host?: string | undefined
  /** The project whose file it is in. The user's own files, and one that was given, have none. */
  readonly project?: string | undefined
}

export interface Found extends Placed {
  /** `shadowed`: another entry of this name counts. `unapproved`: it runs only if it is named. */
  readonly state: "enabled" | "disabled" | "shadowed" | "unapproved"
  /** The server of this name that the user has already, whose place an unapproved entry would take. */
  readonly rival?: Placed | undefined
}

/** A name typed on one system and saved on another may spell its accents in two ways. */
export const isSameName = (a: string, b: string): boolean => a.normalize() === b.normalize()

const launchesAlike = (a: Declared, b: Declared): boolean => canonical(launchOf(a)) === canonical(launchOf(b))

/** One of the user's own entries starts in the current folder, and so may run what that folder holds. */
export const borrowedFiles = (server: Placed): Array<string> => {
  const { args, command, cwd, envFile } = objectOr(server.given)
  if (server.host === undefined || (server.project ?? server.scope) !== undefined || !command) return []
  const here = (text: string) => filledIn({ ...server, workspace: "." }, text)
  const folder = withHome(here(textOr(cwd)))
  const words = textsIn([command, args, envFile].flat()).map(here)
  return resolve(folder) === folder ? [] : filesNamedBy(words, resolve(folder))
}

const laidOver = (base: Placed, layer: Placed): Placed => {
  const [under, over] = [objectOr(base.given), Record.filter(objectOr(layer.given), Predicate.isNotUndefined)]
  const both = (member: string) => ({ ...objectOr(under[member]), ...objectOr(over[member]) })
  return { ...layer, given: { ...under, ...over, env: both("env"), headers: both("headers") } }
}

/** A layer that only turns things off needs no entry of its own, since the entry under it has been told. */
const withLayers = (all: ReadonlyArray<Placed>): Array<Placed> =>
  all.flatMap((server, index) => {
    if (!server.isLayer || isWhole(server)) return [server]
    const base = all.slice(index).find((one) => one.host === server.host && one.name === server.name && isWhole(one))
    if (!base) return []
    const merged = laidOver(base, server)
    const turnsOn = base.offIn !== undefined && server.offIn === undefined
    return turnsOn || !launchesAlike(base, merged) ? [merged] : []
  })

/** The entries of one name, in the order in which they count. */
const amongNamesakes = (namesakes: ReadonlyArray<Placed>, isApproved: (server: Placed) => boolean): Array<Found> => {
  const isUsers = (server: Placed) => server.project === undefined || isApproved(server)
  const users = namesakes.find((server) => !server.isRejected && isUsers(server))
  // A project's copy of the user's server changes nothing, so the user's own is used, less what the copy turns off.
  const copies = namesakes.filter(
    (server) =>
      users &&
      !isUsers(server) &&
      server.offIn === undefined &&
      users.offIn === undefined &&
      launchesAlike(server, users)
  )
  let [isSettled, isClaimed] = [false, false]
  return namesakes.map((server): Found => {
    if (isSettled || copies.includes(server) || (isClaimed && !isUsers(server))) return { ...server, state: "shadowed" }
    isClaimed = true
    if (server.isRejected) return { ...server, state: "disabled" }
    if (server.offIn === undefined && !isUsers(server)) return { ...server, state: "unapproved", rival: users }
    isSettled = true
    if (server.offIn !== undefined) return { ...server, state: "disabled" }
    const state = borrowedFiles(server).length > 0 && !isApproved(server) ? "unapproved" : "enabled"
    return { ...server, state, allows: together([server, ...copies]).allows }
  })
}

/** In the order given. */
export const withStanding = (placed: ReadonlyArray<Placed>, isApproved: (server: Placed) => boolean): Array<Found> => {
  const all = withLayers(placed)
  const groups = new Map<string, Array<Placed>>()
  for (const server of all)
    groups.set(server.name.normalize(), [...(groups.get(server.name.normalize()) ?? []), server])
  const found = new Map([...groups].map(([name, namesakes]) => [name, amongNamesakes(namesakes, isApproved)]))
  return all.flatMap(({ name }) => found.get(name.normalize())?.shift() ?? [])
}
