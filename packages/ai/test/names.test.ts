import * as Tool from "@effect/ai/Tool"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as fc from "effect/FastCheck"
import * as Hash from "effect/Hash"
import { McpToolkit } from "effect-mcp-client/ai"
import { byName, lookUp, mayOwn } from "#hosts/servers/names"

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

it("cuts a long name of a server before the tool's own", () => {
  const names = [...routes({ ["s".repeat(70)]: ["create_issue", "t".repeat(70)] }).keys()]
  expect(names).toEqual([expect.stringMatching(/^s+__create_issue_\w+$/), expect.stringMatching(/^s{16}__t+_\w+$/)])
})

it("finds the server of any name, and a tool by the name that was cut from its end", () => {
  const part = fc.tuple(fc.constantFrom("", "1", "é"), fc.nat(80), fc.constantFrom("", "_", "."))
  const name = part.map(([start, length, end]) => start + "x".repeat(length) + end)
  const property = fc.property(name, name, (server, own) => {
    const origin = { server, tool: { name: own } }
    const named = byName([origin])
    const [now] = named.keys()
    const suffix = `_${(Hash.string(JSON.stringify([server, own, 0])) >>> 0).toString(36)}`
    const whole = `${server}__${own}`.replace(/[^\w-]+/g, "_").replace(/^(?![a-z])/i, "mcp")
    const former = now === `${server}__${own}` ? now : whole.slice(0, 64 - suffix.length) + suffix
    expect([mayOwn(server, now), mayOwn(server, former), lookUp(named, former)]).toEqual([true, true, origin])
    if (whole.length + suffix.length <= 64) expect(now).toBe(former)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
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
