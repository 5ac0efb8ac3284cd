/** Reads a reply's head, and picks the decoder for its body. */
import type { Head } from "effect-mcp-client/Wire"
import type { Transform } from "node:stream"
import { constants, createBrotliDecompress, createUnzip } from "node:zlib"

/** `raw` holds names and values by turns. */
export const headOf = (status: number, raw: ReadonlyArray<Buffer>): Head => {
  const headers: Record<string, string> = {}
  const cookies: Array<string> = []
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i]?.toString("latin1").toLowerCase() ?? ""
    const value = raw[i + 1]?.toString("latin1").trimEnd() ?? ""
    if (name === "set-cookie") cookies.push(value)
    else headers[name] = Object.hasOwn(headers, name) ? `${headers[name]}, ${value}` : value
  }
  return { status, headers, cookies }
}

/** The body's content coding, if it has one. Some servers put their charset in the header. */
export const codingOf = (head: Head): string | undefined => {
  const coding = head.headers["content-encoding"]?.toLowerCase()
  return /^(identity|none|utf-?8)?$/.test(coding ?? "") ? undefined : coding
}

/** Servers end event streams without the coding's trailer, so a missing one is no fault, as in browsers. */
export const decoderFor = (coding: string): Transform | undefined => {
  if (coding === "br") return createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
  if (coding === "gzip" || coding === "x-gzip" || coding === "deflate") {
    return createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })
  }
  return undefined
}
