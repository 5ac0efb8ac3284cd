/** A server's words, fit to stand in a message: one short line with no control characters. */
export const excerpt = (text: string, length = 200): string => {
  const line = text
    .slice(0, length * 4)
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, " ")
    .trim()
  return line.length > length ? `${line.slice(0, length)}…` : line
}

/** Servers echo what they refuse. Very short values are left, since they match by chance and guard nothing. */
export const withoutSecrets = (text: string, secrets: Iterable<string | undefined>): string => {
  let clean = text
  for (const secret of secrets) if (secret && secret.length >= 6) clean = clean.replaceAll(secret, "<redacted>")
  return clean
}

/** A URL without its credentials, query and fragment. */
export const displayUrl = (url: URL): string => `${url.protocol}//${url.host}${url.pathname}`

export const reasonOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause))

/** Any value of a server's, in quotes if it is text. `String` throws on an object that has a `toString` of its own. */
export const shown = (value: unknown): string =>
  typeof value === "string"
    ? `"${excerpt(value, 60)}"`
    : typeof value === "object" && value
      ? "(an object)"
      : String(value)
