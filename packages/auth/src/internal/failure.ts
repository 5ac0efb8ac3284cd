/** Errors, and the cleaning of what goes into them. */
import { Authorization } from "effect-mcp-client/McpError"

export { failedTo } from "#internal/protocol/errors"

export const failure = (message: string, code?: string): Authorization =>
  new Authorization({ message, code, delivery: "not-run" })

/** A server's words, fit for one line of a terminal. */
export const plain = (text: string): string => text.replace(/[\p{Cc}\p{Cf}]+/gu, " ").slice(0, 300)

/** An address without its user name and query, either of which may be a secret. */
export const shown = (url: string | URL): string => {
  if (!URL.canParse(url)) return plain(String(url).replace(/[?#].*/s, ""))
  const { host, pathname, protocol } = new URL(url)
  return plain(host ? `${protocol}//${host}${pathname}` : `${protocol}${pathname}`)
}
