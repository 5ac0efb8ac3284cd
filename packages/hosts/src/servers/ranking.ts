/** Which tools a query means, by BM25. Loaded with the first search. */
import MiniSearch from "minisearch"
import { objectOr } from "#internal/protocol/messages"
import type { Tool } from "#internal/protocol/types"

/** Splits `files__readHTMLPage` into its four words. Chinese and Japanese have no spaces, so each sign is a word. */
const wordsOf = (text: string): Array<string> =>
  text
    .normalize("NFKC")
    .replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []

/** `GitHub` is also indexed whole, so that `github` finds it. */
const tokenize = (text: string): Array<string> => [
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

const indexOf = (tools: ReadonlyArray<Tool>): MiniSearch => {
  const index = new MiniSearch({
    fields: ["name", "description", "parameters"],
    tokenize,
    searchOptions: {
      boost: { name: 3, parameters: 0.5 },
      prefix: (word) => word.length > 2,
      // One edit finds a plural's singular, and most slips of the hand.
      fuzzy: (word) => word.length > 4 && 1
    }
  })
  index.addAll(
    tools.map((tool, id) => ({
      id,
      name: joined([tool.name, tool.title]),
      description: joined([tool.description]),
      parameters: joined(parametersOf(tool.inputSchema))
    }))
  )
  return index
}

/** A list is indexed once. When a server's tools change, the group makes a new list. */
const indexes = new WeakMap<ReadonlyArray<Tool>, MiniSearch>()

/** The best match comes first, and before it a tool that the query names exactly. */
export const rank = (tools: ReadonlyArray<Tool>, query: string): Array<Tool> => {
  const index = indexes.get(tools) ?? indexOf(tools)
  indexes.set(tools, index)
  const asked = query.trim()
  const isNamed = ({ name }: Tool) => Number(name === asked || name.endsWith(`__${asked}`))
  return index
    .search(query)
    .flatMap(({ id }) => tools[id] ?? [])
    .sort((a, b) => isNamed(b) - isNamed(a))
}
