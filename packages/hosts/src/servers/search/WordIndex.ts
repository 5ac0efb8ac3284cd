/** MiniSearch, with a bound on the work that a long query makes. */
import MiniSearch, { type SearchResult } from "minisearch"
import { type Text, tokenize } from "./text.js"

/** A query of so many characters is always searched whole. */
const ordinaryQuery = 200
/** A longer one may have so many matches for each tool, or else so many in all. Each takes about 3 microseconds. */
const matchesPerTool = 2
const matchesInAll = 20_000

const isPrefix = (word: string): boolean => word.length > 2

/** One edit finds a plural's singular, and most slips of the hand. Its cost is the square of the word's length. */
const editsOf = (word: string): number => (word.length > 4 && word.length <= 100 ? 1 : 0)

export class WordIndex extends MiniSearch<Text> {
  constructor() {
    super({
      fields: ["name", "description", "parameters"],
      tokenize,
      searchOptions: { boost: { name: 3, parameters: 0.5 }, prefix: isPrefix, fuzzy: editsOf }
    })
  }

  /** A word that is repeated is looked up once, and weighs as much as all its repeats. */
  find(query: string): Array<SearchResult> {
    const counts = new Map<string, number>()
    for (const word of tokenize(query).map((word) => word.toLowerCase())) counts.set(word, (counts.get(word) ?? 0) + 1)
    const words = query.length > ordinaryQuery ? this.affordable([...counts.keys()]) : [...counts.keys()]
    return this.search(query, { tokenize: () => words, boostTerm: (word) => counts.get(word) ?? 1 })
  }

  /** Without the commonest words, which cost the most and say the least. The rarest that matches always stays. */
  private affordable(words: Array<string>): Array<string> {
    const allowed = Math.max(matchesInAll, matchesPerTool * this.documentCount)
    const rarestFirst = words
      .map((word) => ({ word, matches: this.matchesOf(word) }))
      .sort((a, b) => a.matches - b.matches)
    const kept = new Set<string>()
    let spent = 0
    for (const { matches, word } of rarestFirst) {
      if (spent > 0 && spent + matches > allowed) break
      spent += matches
      kept.add(word)
    }
    return words.filter((word) => kept.has(word))
  }

  /** How many fields hold the word, or one that it also finds. */
  private matchesOf(word: string): number {
    const found = new Set(isPrefix(word) ? this._index.atPrefix(word).values() : [this._index.get(word)])
    if (editsOf(word) > 0) for (const [fields] of this._index.fuzzyGet(word, editsOf(word)).values()) found.add(fields)
    let matches = 0
    for (const fields of found) for (const tools of fields?.values() ?? []) matches += tools.size
    return matches
  }
}
