import * as Base64 from "effect/encoding/Base64"
import * as Base64Url from "effect/encoding/Base64Url"
import * as Result from "effect/Result"

export { encode as encodeBase64 } from "effect/encoding/Base64"
export { encode as encodeBase64Url } from "effect/encoding/Base64Url"
export { encode as encodeHex } from "effect/encoding/Hex"

/** Each of these gives `undefined` for a text that is not in its encoding. */
export const decodeBase64 = (text: string): Uint8Array | undefined => Result.getOrUndefined(Base64.decode(text))

export const decodeBase64String = (text: string): string | undefined => Result.getOrUndefined(Base64.decodeString(text))

export const decodeBase64UrlString = (text: string): string | undefined =>
  Result.getOrUndefined(Base64Url.decodeString(text))
