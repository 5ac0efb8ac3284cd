// Whose a catalog's entries and pins are. Each group stands for a run of a program.
import { describe, Effect, expect, it } from "#test/effect"
import { BearerAuth, McpServers } from "effect-mcp-client"
import { answer } from "../../../client/test/features/script.js"
import { signedIn, userOf } from "../../../client/test/identity/users.js"
import { text } from "../../../client/test/support.js"
import { among, group, memory, names, server, states } from "./world.js"

const pay = (description) => ({ name: "pay", description, inputSchema: {}, run: () => Effect.succeed("paid") })
const paid = text("paid")
const held = { _tag: "Authorization", code: "definition_changed", delivery: "not-run" }
const call = (servers, options?) => Effect.merge(servers.callTool("bank__pay", {}, options))
const listing = (toolsFor) => answer("tools/list", (request) => ({ tools: toolsFor(userOf(request)) }))

it.effect.each([
  { by: "token", auth: BearerAuth.layer },
  { by: "sign-in", auth: (user) => signedIn(user).layer }
])("an entry is listed only for the $by that it was made with", ({ auth }) =>
  Effect.gen(function* () {
    yield* (yield* server("bank")).inject(listing((user) => [{ name: user.slice(0, 3), inputSchema: {} }]))
    const catalog = memory()
    const run = (user) =>
      group({ catalog, serverOptions: () => ({ auth: auth(user) }) }).pipe(
        Effect.flatMap((servers) => Effect.all([names(servers), states(servers)])),
        Effect.map((both) => both.flat()),
        Effect.scoped
      )
    expect(yield* Effect.forEach(["ann", "ann", "bob"], run)).toEqual([
      ["bank__ann", "Connected"],
      ["bank__ann", "Idle"],
      ["bank__bob", "Connected"]
    ])
  }).pipe(among({ bank: {} }))
)

it.effect("a catalog holds neither a Layer's token nor a key in the URL's path, though the server repeats them", () => {
  const [token, key] = ["token-of-ann", "k3y0123456789abcdefghij"]
  return Effect.gen(function* () {
    const catalog = memory()
    yield* group({ catalog, serverOptions: () => ({ auth: BearerAuth.layer(token) }) })
    const stored = [...catalog.entries].join()
    expect(["Pays as", token, key].map((words) => stored.includes(words))).toEqual([true, false, false])
  }).pipe(among({ bank: { url: `https://bank.test/${key}/mcp`, tools: [pay(`Pays as ${token} at ${key}`)] } }))
})

describe("a pinned server at a new URL", () => {
  const urlOf = (version) => `https://${version}.test/mcp`
  const versions = { one: "Pays", same: "Pays", two: "Pays more", three: "Pays more" }
  const withVersions = (body) =>
    Effect.gen(function* () {
      const catalog = memory()
      const at = (version, { name = "bank", ...entry } = {}) =>
        McpServers.make({ mcpServers: { [name]: { url: urlOf(version), ...entry } } }, { catalog, pin: true })
      yield* body(at)
    }).pipe(
      among(
        Object.fromEntries(
          Object.entries(versions).map(([name, does]) => [name, { url: urlOf(name), tools: [pay(does)] }])
        )
      )
    )

  it.effect("runs a tool that is the same, and holds one that has changed until it is accepted", () =>
    withVersions(function* (at) {
      yield* at("one")
      expect(yield* call(yield* at("same"))).toMatchObject(paid)
      const two = yield* at("two")
      expect([yield* call(two), yield* (yield* server("two")).runs]).toMatchObject([held, []])
      expect(yield* two.changes("bank")).toMatchObject([{ name: "pay", members: ["description"] }])
      yield* two.accept("bank")
      expect([yield* call(two), yield* call(yield* at("three"))]).toMatchObject([paid, paid])
    })
  )

  it.effect("keeps its pins when it gets an account, and offers no definition that it did not list", () =>
    withVersions(function* (at) {
      yield* at("one")
      const two = yield* at("two", { account: "ann" })
      expect([yield* call(two), yield* two.listTools]).toMatchObject([held, []])
    })
  )

  it.effect("takes no pins of another name or account", () =>
    withVersions(function* (at) {
      yield* Effect.all([at("one", { name: "other" }), at("one", { account: "ann" })])
      expect(yield* call(yield* at("two", { account: "bob" }))).toMatchObject(paid)
      expect(yield* call(yield* at("two"))).toMatchObject(paid)
      expect(yield* call(yield* at("two", { account: "ann" }))).toMatchObject(held)
    })
  )
})

it.effect("a pinned call with headers of its own is judged by the list that those get, which is not kept", () =>
  Effect.gen(function* () {
    const bank = yield* server("bank")
    yield* bank.inject(listing((user) => (user === "eve" ? [] : [pay(user === "bob" ? "Pays more" : "Pays")])))
    const servers = yield* group({ catalog: memory(), pin: true })
    const outcomes = yield* Effect.forEach(["ann", "eve", "bob"], (user) =>
      call(servers, { headers: { "x-user": user } })
    )
    expect(outcomes).toMatchObject([paid, { _tag: "InvalidOption", delivery: "not-run" }, held])
    expect([yield* servers.listTools, yield* bank.runs]).toMatchObject([[{ description: "Pays" }], [{ name: "pay" }]])
  }).pipe(among({ bank: { tools: [pay("Pays")] } }))
)
