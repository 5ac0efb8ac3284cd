import * as Tool from "@effect/ai/Tool"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as fc from "effect/FastCheck"
import { McpToolkit } from "effect-mcp-client/ai"

/** Each name that the model sees, with the server and tool that a call of it reaches. */
const routes = (servers: Record<string, ReadonlyArray<string>>) =>
  Effect.gen(function* () {
    const clients = Object.entries(servers).map(([server, names]) => [
      server,
      {
        listTools: Effect.succeed(names.map((name) => ({ name, inputSchema: {} }))),
        callTool: (name: string) => Effect.succeed({ content: [], structuredContent: [server, name] })
      }
    ])
    const { handle, tools } = yield* McpToolkit.make(Object.fromEntries(clients))
    const reached = yield* Effect.forEach(Object.keys(tools), (name) =>
      Effect.map(handle(name, {}), ({ encodedResult }) => [name, encodedResult] as const)
    )
    return new Map(reached)
  }).pipe(Effect.runSync)

it("gives every tool one name that providers take, and that leads to it", () => {
  const piece = fc.constantFrom("a", "B", "_", "__", ".", "/", " ", "é", "1", "-", "\n", "x".repeat(40))
  const name = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""))
  const property = fc.property(fc.dictionary(name, fc.array(name), { maxKeys: 5 }), (servers) => {
    const named = routes(servers)
    expect([...named.keys()].filter((one) => !/^[a-zA-Z][\w-]{0,63}$/.test(one))).toEqual([])
    expect([...named.values()]).toEqual(
      Object.entries(servers).flatMap(([server, tools]) =>
        [...new Set(tools)].map((tool) => ({ output: [server, tool] }))
      )
    )
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

it("keeps a name while other tools come and go", () => {
  const [mended = ""] = routes({ git: ["repo.read"] }).keys()
  expect(mended).toMatch(/^git__repo_read_\w+$/)
  const named = routes({ git: ["repo/read", "repo_read", "repo.read"], a__b: ["c"], a: ["b__c"] })
  expect(named.get(mended)).toEqual({ output: ["git", "repo.read"] })
  expect(named.get("git__repo_read")).toEqual({ output: ["git", "repo_read"] })
  expect(named.get("a__b__c")).toEqual({ output: ["a", "b__c"] })
})

it("steps aside for a tool that is really called what another was mended to", () => {
  const [mended = ""] = routes({ git: ["a.b"] }).keys()
  const real = mended.slice("git__".length)
  const named = routes({ git: ["a.b", real] })
  expect([named.size, named.get(mended)]).toEqual([2, { output: ["git", real] }])
})

it.effect("writes out references, and adds the type that a schema lacks", () =>
  Effect.gen(function* () {
    const inputSchema = { properties: { at: { $ref: "#/$defs/Point" } }, $defs: { Point: { type: "array" } } }
    const listTools = Effect.succeed([{ name: "plot", inputSchema }])
    const { tools } = yield* McpToolkit.make({ s: { listTools, callTool: () => Effect.never } })
    expect(Tool.getJsonSchema(tools.s__plot!)).toEqual({
      type: "object",
      properties: { at: { type: "array", items: {} } }
    })
  })
)
