/** Which of the values that a server is configured with are secrets, going by their names and shapes. */

export type Named = readonly [name: string, value: string | undefined]

/** `AUTH_METHOD=password` says what kind of secret there is, and is none. */
const namesSecret = (name: string): boolean =>
  /key|token|secret|pass|auth(?!or(?!iz))|credential|cookie|[_-](pat|pwd)$/i.test(name) &&
  !/(type|mode|method|scheme|name)$/i.test(name)

/** Hosted servers put a key in the path. It has no name there, but is long, and mixes letters with digits. */
export const secretsInPath = ({ pathname }: URL): Array<string> =>
  pathname
    .split("/")
    .filter(
      (segment) =>
        /[^\W_]{20}|^[\da-f-]{36}$|^(?=.*[A-Z])(?=.*[a-z]|.*_).{16}/.test(segment) &&
        /\d/.test(segment) &&
        /[a-z]/i.test(segment)
    )

const inUrl = (text: string): Array<string> => {
  if (!URL.canParse(text)) return []
  const url = new URL(text)
  const inQuery = [...url.searchParams].flatMap(([name, value]) => (namesSecret(name) ? [value] : []))
  return [url.password, ...inQuery, ...(/^https?:/.test(url.protocol) ? secretsInPath(url) : [])]
}

/** A short value, such as the `true` of `USE_AUTH`, would blank out ordinary words. */
export const secretsIn = ([name, value = ""]: Named): Array<string> =>
  [...(namesSecret(name) ? [value.trim().replace(/^(Bearer|Basic) +/i, "")] : []), ...inUrl(value)].filter(
    (secret) => secret.length >= 8
  )

/** Arguments name their values as `--token x`, `--token=x`, `TOKEN=x` or `Authorization: x`. */
export const namedIn = (args: ReadonlyArray<string>): Array<Named> =>
  args.flatMap((arg, index): Array<Named> => {
    const before = args[index - 1] ?? ""
    const flag = /^-[\w-]+$/.test(before) && !arg.startsWith("-") ? before : ""
    const [, name = "", value] = /^([\w-]+)[=:](.*)$/s.exec(arg) ?? []
    return [
      [flag, arg],
      [name, value]
    ]
  })
