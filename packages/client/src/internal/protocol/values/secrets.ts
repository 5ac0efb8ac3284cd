/** Which of the values that a server is configured with are secrets, going by their names and shapes. */

export type Named = readonly [name: string, value: string]

/** `AUTH_METHOD=password` says what kind of secret there is, and is none. */
export const namesSecret = (name: string): boolean =>
  /key|token|secret|pass|auth(?!or(?!iz))|credential|cookie|signature|(^|[_-])(pat|pwd|sig)$/i.test(name) &&
  !/(type|mode|method|scheme|name)$/i.test(name)

/** Any other header that we send may be a key, under a name of the server's own choosing. */
export const plainHeader = /^(accept(-encoding)?|content-type|user-agent|mcp-(protocol-version|method|name|param-.*))$/

/** A header's value without its scheme. */
export const bare = (value: string): string => value.trim().replace(/^(Bearer|Basic|DPoP|Token) +/i, "")

/** Hosted servers put a key in the path. It has no name there, but is long, and mixes letters with digits. */
export const isKey = (segment: string): boolean =>
  /[^\W_]{20}|^[\da-f-]{36}$|^(?=.*[A-Z])(?=.*[a-z]|.*_).{16}/.test(segment) &&
  /\d/.test(segment) &&
  /[a-z]/i.test(segment)

/** A URL as it is written. `URL` would respell it, and refuses one with several hosts or with a variable in it. */
export const partsOf = (url: string): Record<"scheme" | "user" | "host" | "path" | "query", string> => {
  const [, scheme = "", user = "", host = "", path = "", query = ""] =
    /^([a-z][a-z\d+.:-]*:\/\/)?(?:([^/?#]*)@)?([^/?#]*)([^?#]*)\??([^#]*)/i.exec(url.trim()) ?? []
  return { scheme, user, host, path, query }
}

export const decoded = (part: string): string =>
  new URLSearchParams(`s=${part.replace(/[+&]/g, encodeURIComponent)}`).get("s") ?? part

/** Its password, a key in its path and what its query names as a secret, both as written and decoded. */
export const secretsInUrl = (url: string): Array<string> => {
  const { path, query, scheme, user } = partsOf(url)
  return [
    ...(scheme && user.includes(":") ? [user.slice(user.indexOf(":") + 1)] : []),
    ...(/^http/i.test(scheme) ? path.split("/").filter(isKey) : []),
    ...query.split("&").flatMap((pair) => {
      const [, name = "", value = ""] = /^([^\s=]*)=(.*)/s.exec(pair) ?? []
      return namesSecret(name) ? [value, value.replaceAll("+", " ")] : []
    })
  ].flatMap((part) => [part, decoded(part)])
}

/** A short value, such as the `true` of `USE_AUTH`, would blank out ordinary words. So would the shell's folder. */
export const secretsIn = ([name, value]: Named): Array<string> => {
  const isNamed = namesSecret(name) && !/^PWD=(\w:|\/)/.test(`${name}=${value}`)
  return [...(isNamed ? [bare(value)] : []), ...secretsInUrl(value)].filter(({ length }) => length >= 8)
}

const file = /^(~|\.\.?|[A-Z]:|\/[a-z]{3,}|\/Users)[\\/]/

const version = /^(v?\d+\.[\d.]+|\d{4}-\d\d-\d\d)(-[a-z]+[.\d]*)?$/i

/** Whether what was `found` is more likely a place or a version. Blanking it would spoil a server's definitions. */
export const isOrdinary = ([name, value]: Named, found: string): boolean =>
  found === value
    ? /(url|file|path)$/i.test(name) || file.test(value)
    : version.test(found) && partsOf(value).path.split("/").includes(found)

/** What a flag's value holds, outermost first. It may begin with a name of its own, as in `--env=TOKEN=x`. */
const under = (name: string, value: string): Array<Named> => {
  const [, inner, rest = ""] = /^([\w-]+)(?:=|:(?!\/\/) *)(.*)$/s.exec(value) ?? []
  if (inner === undefined || /^[^-]/.test(name)) return [[name, value]]
  return namesSecret(name) ? [[name, value], ...under(inner, rest)] : under(inner, rest)
}

/** An argument is named by the flag before it, or by its own start: `--token=x`, `TOKEN=x` or `Authorization: x`. */
export const namedIn = (arg: string, index: number, args: ReadonlyArray<string>): Array<Named> => {
  const before = args[index - 1] ?? ""
  return under(/^-[\w-]+$/.test(before) && !arg.startsWith("-") ? before : "", arg)
}
