/** Names that model providers take: a letter, then up to 63 letters, digits, underscores and hyphens. */
import * as Hash from "effect/Hash"
import { longest, withoutSigns } from "../model/legal/names.js"

interface Origin {
  readonly server: string
  readonly tool: { readonly name: string }
}

/** How much of a server's name stays, however long the tool's is. */
const leastOfServer = 16

const joined = ({ server, tool }: Origin): string => `${server}__${tool.name}`

/** The first `__` must be where the server's name ends, or one server could take a name that is another's. */
const plainName = (origin: Origin): string | undefined => {
  const name = joined(origin)
  const isPlain = /^[a-z][\w-]*$/i.test(name) && name.length <= longest && name.indexOf("__") === origin.server.length
  return isPlain ? name : undefined
}

const legal = (name: string): string => withoutSigns(name).replace(/^(?![a-z])/i, "mcp")

/** Whether a server could have a tool of this name. A suffix has at most eight characters. */
export const mayOwn = (server: string, name: string): boolean => {
  const start = legal(`${server}__`)
  const isCutAt = (length: number) => length >= leastOfServer && name.startsWith(`${start.slice(0, length)}__`)
  return (
    name.startsWith(start.slice(0, longest - 8)) ||
    (name.length === longest && Array.from({ length: longest }, (_, length) => length).some(isCutAt))
  )
}

/** The suffix depends on the tool alone, so that its name stays the same while others come and go. */
const suffixOf = ({ server, tool }: Origin, attempt: number): string =>
  `_${(Hash.string(JSON.stringify([server, tool.name, attempt])) >>> 0).toString(36)}`

/** A model chooses by the tool's own name, so the server's is cut first. */
const mended = (origin: Origin, attempt: number): string => {
  const suffix = suffixOf(origin, attempt)
  const room = longest - suffix.length
  const own = `__${withoutSigns(origin.tool.name)}`
  const server = legal(origin.server).slice(0, Math.max(leastOfServer, room - own.length))
  return (server + own).slice(0, room) + suffix
}

/** Earlier releases cut a long name from its end, and programs and stored conversations may hold that. */
const formerName = (origin: Origin): string => {
  const suffix = suffixOf(origin, 0)
  return plainName(origin) ?? legal(joined(origin)).slice(0, longest - suffix.length) + suffix
}

/** The tool that has this name, or else had it. */
export const lookUp = <A extends Origin>(named: ReadonlyMap<string, A>, name: string): A | undefined =>
  named.get(name) ??
  (name.length === longest ? [...named.values()].find((origin) => formerName(origin) === name) : undefined)

/** Each tool by a name of its own, in the order given. Of a tool that is listed twice, the first counts. */
export const byName = <A extends Origin>(origins: ReadonlyArray<A>): ReadonlyMap<string, A> => {
  const plainNames = origins.map(plainName)
  let plain: ReadonlySet<string | undefined> | undefined
  const named = new Map<string, A>()
  const isFreeFor = (name: string, { server, tool }: Origin): boolean => {
    const holder = named.get(name)
    return holder
      ? holder.server === server && holder.tool.name === tool.name
      : !(plain ??= new Set(plainNames)).has(name)
  }
  const nameOf = (origin: Origin, attempt = 0): string => {
    const name = mended(origin, attempt)
    return isFreeFor(name, origin) ? name : nameOf(origin, attempt + 1)
  }
  origins.forEach((origin, n) => {
    const name = plainNames[n] ?? nameOf(origin)
    if (!named.has(name)) named.set(name, origin)
  })
  return named
}
