/** Providers refuse a request that holds half of a surrogate pair, wherever it stands. */
import { parseJson } from "#internal/protocol/messages"
import { writeJson } from "#internal/protocol/values/json"

export const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\ufffd")

/** JSON with no lone surrogate in any text or name, or itself if it has none. */
export const wellFormedJson = (value: unknown): unknown => {
  const json: string | undefined = writeJson(value)
  // Of all surrogates, only the lone ones are written as escapes.
  const mended = json?.replace(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === "\\\\" ? escape : "\ufffd"))
  return mended === json ? value : parseJson(mended)
}
