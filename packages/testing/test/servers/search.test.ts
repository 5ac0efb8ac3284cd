import { describe, Effect, expect, it } from "#test/effect"
import * as fc from "effect/FastCheck"
import MiniSearch from "minisearch"
import { afterEach, vi } from "vitest"
import { textOf } from "#hosts/servers/search/text"
import { ToolIndex } from "#hosts/servers/search/ToolIndex"
import { WordIndex } from "#hosts/servers/search/WordIndex"
import { among, group, memory, server } from "./world.js"

afterEach(() => void vi.restoreAllMocks())

const many = (count, describe) =>
  Array.from({ length: count }, (_, n) => ({
    name: `t${n}`,
    description: describe(n),
    inputSchema: { type: "object" }
  }))
const namesOf = (tools) => tools.map(({ name }) => name)
const found = (servers, query) =>
  Effect.map(servers.callTool("search_tools", { query }), ({ content }) => namesOf(JSON.parse(content[0].text).tools))

describe("after a change", () => {
  const large = many(300, (n) => `Reads ledger ${n}`)
  const world = among({ large: { tools: large }, small: { tools: [{ name: "hello" }] } })

  const changed = (name, tools, query, options = {}) =>
    Effect.gen(function* () {
      const servers = yield* group({ search: true, ...options })
      yield* found(servers, "ledger")
      const [add, remove] = [vi.spyOn(MiniSearch.prototype, "add"), vi.spyOn(MiniSearch.prototype, "remove")]
      yield* Effect.andThen((yield* server(name)).setTools(tools), servers.refresh(name))
      return { names: yield* found(servers, query), added: add.mock.calls.length, removed: remove.mock.calls.length }
    }).pipe(world)

  const reworded = large.with(7, { ...large[7], description: "Trims a sail" })

  for (const [what, change, expected] of [
    ["a new tool", changed("small", [{ name: "hello" }, { name: "sail" }], "sail"), [["small__sail"], 1, 0]],
    ["one changed tool of a large server", changed("large", reworded, "sail"), [["large__t7"], 1, 1]],
    ["a tool that has gone", changed("large", large.slice(0, -1), "299"), [[], 0, 1]],
    ["nothing for a large server that is emptied", changed("large", [], "ledger"), [[], 1, 0]],
    ["nothing that a pin holds back", changed("large", reworded, "sail", { pin: true, catalog: memory() }), [[], 0, 0]]
  ]) {
    it.effect(`search indexes only ${what}`, () =>
      Effect.map(change, (outcome) => expect(Object.values(outcome)).toEqual(expected))
    )
  }
})

const phrase = fc.array(fc.constantFrom("read", "send", "mail", "file", "a"), { minLength: 1, maxLength: 4 })
const list = fc.uniqueArray(fc.tuple(fc.nat(9), phrase), { selector: ([n]) => n, maxLength: 10 })
const toolsOf = (entries) =>
  entries.map(([n, words]) => ({ name: `t${n}`, description: words.join(" "), inputSchema: {} }))

it.prop(
  "the ranking is that of a new index, whatever the lists before",
  [fc.array(list, { maxLength: 4 }), list, phrase],
  ([earlier, last, words]) => {
    const [index, fresh, tools, query] = [new ToolIndex(), new WordIndex(), toolsOf(last), words.join(" ")]
    for (const entries of earlier) index.rank(toolsOf(entries), query)
    fresh.addAll(tools.map(textOf))
    expect(namesOf(index.rank(tools, query))).toEqual(fresh.search(query).map(({ id }) => id))
  },
  { fastCheck: { seed: 1, numRuns: 300 } }
)

describe("a long query", () => {
  const common = Array.from({ length: 100 }, (_, n) => `w${n.toString(36)}`)
  const tools = many(1000, (n) => `${common.join(" ")} ${n === 500 ? "lighthouse" : ""}`)
  const index = new WordIndex()
  index.addAll(tools.map(textOf))
  const searched = (query) => new Set(index.find(query).flatMap(({ queryTerms }) => queryTerms)).size

  it("loses its commonest words, and keeps a rare one wherever that stands", () => {
    const query = `${common.join(" ")} lighthouses`
    expect([index.find(query)[0].id, searched(query)]).toEqual(["t500", 20])
  })

  it("is whole up to 200 characters", () => {
    expect(searched(common.slice(0, 50).join(" ").padEnd(200))).toBe(50)
  })

  it.effect("is refused past 1,000, before anything is indexed", () =>
    Effect.gen(function* () {
      const add = vi.spyOn(MiniSearch.prototype, "add")
      const error = yield* Effect.flip(found(yield* group({ search: true }), "a".repeat(1001)))
      expect([error._tag, add.mock.calls.length]).toEqual(["InvalidOption", 0])
    }).pipe(among({ small: { tools: [{ name: "hello" }] } }))
  )
})
