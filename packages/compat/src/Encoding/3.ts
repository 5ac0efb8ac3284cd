import * as Either from "effect/Either"
import * as Encoding from "effect/Encoding"

export { encodeBase64, encodeBase64Url, encodeHex } from "effect/Encoding"

/** Each of these gives `undefined` for a text that is not in its encoding. */
export const decodeBase64 = (text: string): Uint8Array | undefined => Either.getOrUndefined(Encoding.decodeBase64(text))

export const decodeBase64String = (text: string): string | undefined =>
  Either.getOrUndefined(Encoding.decodeBase64String(text))

export const decodeBase64UrlString = (text: string): string | undefined =>
  Either.getOrUndefined(Encoding.decodeBase64UrlString(text))
