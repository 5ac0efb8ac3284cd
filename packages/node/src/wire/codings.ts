/** Undoes a body's content codings. */
import { constVoid } from "effect/Function"
import { Duplex, pipeline } from "node:stream"

const readable = /^(br|(x-)?gzip|deflate)$/

/** The registered codings that compress or encrypt. Servers put other things in the header too, such as a charset. */
const registered = /^(br|(x-)?gzip|deflate|(x-)?compress|zstd|dc[bz]|aes128gcm|exi|pack200-gzip)$/

/** Each can multiply the work that one byte costs. */
const mostCodings = 5

/** In the order in which they were applied, if there are any. */
export const codingsIn = (header: string): ReadonlyArray<string> | undefined => {
  const codings = header
    .toLowerCase()
    .split(/\s*,\s*/)
    .filter((coding) => registered.test(coding))
  return codings.length > 0 ? codings : undefined
}

/** Why they cannot be undone, as the end of a sentence. */
export const faultIn = (codings: ReadonlyArray<string>): string | undefined => {
  const strange = codings.find((coding) => !readable.test(coding))
  if (strange !== undefined) return `has the content coding ${strange}, and only gzip and br were offered`
  return codings.length > mostCodings ? `has more than ${mostCodings} content codings` : undefined
}

/** Servers end event streams without the coding's trailer, so a missing one is no fault, as in browsers. */
const decoderOf = (coding: string): Duplex => {
  const { constants, createBrotliDecompress, createUnzip } = process.getBuiltinModule("node:zlib")
  return coding === "br"
    ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
    : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })
}

export const decoderFor = (codings: ReadonlyArray<string>): Duplex =>
  codings.map(decoderOf).reduceRight((outer, inner) => {
    // Both get any error, and the pair passes it on.
    pipeline(outer, inner, constVoid)
    return Duplex.from({ writable: outer, readable: inner })
  })
