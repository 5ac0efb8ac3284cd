/** The names of tools, where `*` stands for any text and case does not count. */

/** Not a regular expression, which a server's long name could keep busy for minutes. */
const fits = (name: string, pattern: string): boolean => {
  const [first = "", ...parts] = pattern.split("*")
  const last = parts.pop()
  if (last === undefined || !name.startsWith(first)) return name === pattern
  let from = first.length
  for (const part of parts) {
    const at = name.indexOf(part, from)
    if (at === -1) return false
    from = at + part.length
  }
  return name.slice(from).endsWith(last)
}

export interface Patterns {
  readonly ignored: ReadonlyArray<string>
  /** With none, all are. */
  readonly allowed: ReadonlyArray<string>
}

/** A tool may go by several names, any of which can match. */
export const passes = ({ allowed, ignored }: Patterns, ...names: ReadonlyArray<string>): boolean => {
  const matches = (pattern: string) => names.some((name) => fits(name.toLowerCase(), pattern.trim().toLowerCase()))
  return !ignored.some(matches) && (allowed.length === 0 || allowed.some(matches))
}
