/** Reads a reply's head, and picks the decoder for its body. */
import type { Head } from "effect-mcp-client/Wire"
import type { Transform } from "node:stream"

export const longestHead = 64 * 1024

/** `fields` holds lower-case names and their values by turns. */
export const headOf = (status: number, fields: ReadonlyArray<string>): Head => {
  const headers: Record<string, string> = {}
  const cookies: Array<string> = []
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i] ?? ""
    const value = fields[i + 1] ?? ""
    if (name === "set-cookie") cookies.push(value)
    else if (name !== ":status") headers[name] = Object.hasOwn(headers, name) ? `${headers[name]}, ${value}` : value
  }
  return { status, headers, cookies }
}

export const hasBody = (status: number): boolean => status !== 204 && status !== 304

/** The body's content coding, if it has one. Some servers put their charset in the header. */
export const codingOf = (head: Head): string | undefined => {
  const coding = head.headers["content-encoding"]?.toLowerCase()
  return coding === undefined || /^(identity|none|utf-?8)?$/.test(coding) ? undefined : coding
}

/** Servers end event streams without the coding's trailer, so a missing one is no fault, as in browsers. */
export const decoderFor = (coding: string): Transform | undefined => {
  const { constants, createBrotliDecompress, createUnzip } = process.getBuiltinModule("node:zlib")
  if (coding === "br") return createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
  if (coding === "gzip" || coding === "x-gzip" || coding === "deflate") {
    return createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })
  }
  return undefined
}
