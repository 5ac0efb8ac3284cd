/** Names that model providers take: a letter, then up to 63 letters, digits, underscores and hyphens. */
import * as Hash from "effect/Hash"

interface Origin {
  readonly server: string
  readonly tool: { readonly name: string }
}

const longest = 64

const joined = ({ server, tool }: Origin): string => `${server}__${tool.name}`

/** The first `__` must be where the server's name ends, or one server could take a name that is another's. */
const plainName = (origin: Origin): string | undefined => {
  const name = joined(origin)
  const isPlain = /^[a-z][\w-]*$/i.test(name) && name.length <= longest && name.indexOf("__") === origin.server.length
  return isPlain ? name : undefined
}

const legal = (name: string): string => name.replace(/[^\w-]+/g, "_").replace(/^(?![a-z])/i, "mcp")

/** Whether a server could have a tool of this name. A suffix has at most eight characters. */
export const mayOwn = (server: string, name: string): boolean =>
  name.startsWith(legal(`${server}__`).slice(0, longest - 8))

/** The suffix depends on the tool alone, so that its name stays the same while others come and go. */
const mended = (origin: Origin, attempt: number): string => {
  const suffix = `_${(Hash.string(JSON.stringify([origin.server, origin.tool.name, attempt])) >>> 0).toString(36)}`
  return legal(joined(origin)).slice(0, longest - suffix.length) + suffix
}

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
