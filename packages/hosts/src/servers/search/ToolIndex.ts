/** Which of a group's tools a query means, by BM25. Loaded with the first search. */
import type { Tool } from "#internal/protocol/types"
import { isSameText, type Text, textOf } from "./text.js"
import { WordIndex } from "./WordIndex.js"

interface Entry {
  readonly tool: Tool
  readonly text: Text
  /** Its place in the group's list. */
  readonly place: number
}

/** The very object that was indexed, unless the tool now reads differently. */
const currentText = (tool: Tool, known: Entry | undefined): Text => {
  if (!known) return textOf(tool)
  const { description, inputSchema, title } = known.tool
  if (tool.inputSchema === inputSchema && tool.description === description && tool.title === title) return known.text
  const text = textOf(tool)
  return isSameText(text, known.text) ? known.text : text
}

export class ToolIndex {
  private readonly words = new WordIndex()
  private tools: ReadonlyArray<Tool> = []
  private entries: ReadonlyMap<string, Entry> = new Map()

  /** The best match comes first, and before it a tool that the query names exactly. */
  rank(tools: ReadonlyArray<Tool>, query: string): Array<Tool> {
    // When a server's tools change, the group makes a new list.
    if (tools !== this.tools) this.update(tools)
    const asked = query.trim()
    const suffix = `__${asked}`
    // Tools that match alike keep the order of the list, whichever of them was indexed last.
    let rank = 0
    const found = this.words.find(query).flatMap(({ id, score, terms }, n, all) => {
      if (score !== all[n - 1]?.score || terms[0] !== all[n - 1]?.terms[0]) rank++
      const entry = this.entries.get(id)
      return entry ? { entry, rank, isNamed: Number(id === asked || entry.tool.name.endsWith(suffix)) } : []
    })
    return found
      .sort((a, b) => b.isNamed - a.isNamed || a.rank - b.rank || a.entry.place - b.entry.place)
      .map(({ entry }) => entry.tool)
  }

  /** Only what is new, changed or gone is indexed. */
  private update(tools: ReadonlyArray<Tool>): void {
    const { entries: before, words } = this
    const entries = new Map<string, Entry>()
    tools.forEach((tool, place) =>
      entries.set(tool.name, { tool, place, text: currentText(tool, before.get(tool.name)) })
    )
    const stale = [...before.values()].map(({ text }) => text).filter((text) => entries.get(text.id)?.text !== text)
    // To take a tool out costs as much as to put one in.
    if (stale.length > before.size / 2) words.removeAll()
    else words.removeAll(stale)
    for (const { text } of entries.values()) if (!words.has(text.id)) words.add(text)
    this.tools = tools
    this.entries = entries
  }
}
