/** Makes a server's words safe to show. */
import { writeJson } from "#internal/protocol/values/json"

/** Control characters, and those that reorder text or break lines unseen. */
const unsafe = /[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`

/** Keeps line breaks and tabs, and spells out the other control characters. JSON keeps its meaning. */
export const inert = (text: string): string => text.replaceAll("\r\n", "\n").replace(unsafe, escaped)

export const oneLine = (text: string): string => inert(text.replace(/\s+/g, " ").trim())

export const clip = (text: string, width: number): string => {
  const characters = [...text]
  return characters.length > width ? `${characters.slice(0, Math.max(0, width - 1)).join("")}…` : text
}

export const indent = (text: string, margin = "  "): string => text.replace(/(?<=^|\n)(?=.)/g, margin)

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`

/** Text as it is, and anything else as JSON. */
export const spelt = (value: unknown): string => (typeof value === "string" ? value : (writeJson(value) ?? ""))

/** As JSON, and with what cannot be seen spelt out, since that is where things get hidden. */
export const visible = (value: unknown): string =>
  writeJson(value).replace(/\p{Default_Ignorable_Code_Point}/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`)
