/** The text by which a tool is found, and its words. */
import { objectOr } from "#internal/protocol/messages"
import type { Tool } from "#internal/protocol/types"

export interface Text {
  /** The tool's name in the group. */
  readonly id: string
  readonly name: string
  readonly description: string
  readonly parameters: string
}

/** Splits `files__readHTMLPage` into its four words. Chinese and Japanese have no spaces, so each sign is a word. */
const wordsOf = (text: string): Array<string> =>
  text
    .normalize("NFKC")
    .replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []

/** `GitHub` is also indexed whole, so that `github` finds it. */
export const tokenize = (text: string): Array<string> => [
  ...wordsOf(text),
  ...(text.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => /\p{Ll}\p{Lu}/u.test(word))
]

const parametersOf = (schema: unknown, depth = 3): Array<unknown> => {
  const { description, items, properties } = objectOr(schema)
  if (depth === 0 || schema === undefined) return [description]
  const members = Object.entries(objectOr(properties)).flatMap(([name, part]) => [
    name,
    ...parametersOf(part, depth - 1)
  ])
  return [description, ...members, ...parametersOf(items, depth - 1)]
}

const joined = (parts: ReadonlyArray<unknown>): string => parts.filter((part) => typeof part === "string").join(" ")

export const textOf = (tool: Tool): Text => ({
  id: tool.name,
  name: joined([tool.name, tool.title]),
  description: joined([tool.description]),
  parameters: joined(parametersOf(tool.inputSchema))
})

export const isSameText = (a: Text, b: Text): boolean =>
  a.name === b.name && a.description === b.description && a.parameters === b.parameters
