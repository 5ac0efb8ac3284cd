import { Effect, expect, it } from "#test/effect"
import { CallJournal, McpServers } from "effect-mcp-client"
import { form, journalStore, text } from "../../../../client/test/support.js"
import { among, down, group, memory, server, states } from "../world.js"

const run = (_, call) => Effect.as(call.ask("elicitation/create", form), "refunded")
const tools = [{ name: "re.fund", run }, { name: "refund", run }, { name: "report" }]
const urls = { a: "http://shop.test/a", b: "http://shop.test/b", c: "http://other.test/mcp" }
const three = among({ a: { tools, url: urls.a }, b: { tools, url: urls.b }, c: { tools, url: urls.c } })

const done = { _tag: "Done", result: text("refunded") }
const unusable = { _tag: "InvalidOption", delivery: "not-run" }
const refused = (code) => ({ _tag: "Authorization", code, delivery: "not-run" })
const viaJson = (value) => JSON.parse(JSON.stringify(value))
const runs = (name) => Effect.flatMap(server(name), ({ runs }) => Effect.map(runs, (all) => all.map((r) => r.state)))
const inject = (name, ...faults) => Effect.flatMap(server(name), ({ inject }) => inject(...faults))

const start = (at, name = "a__refund", options = {}, args = { invoice: "17" }) =>
  Effect.map(at.startTool(name, args, { questions: "return", ...options }), ({ handle }) => viaJson(handle))
const resume = (at, handle, options?) => {
  const answers = { [Object.keys(handle.inputRequests)[0]]: { action: "accept", content: {} } }
  return Effect.merge(at.resumeTool(handle, answers, options))
}

it.effect("another group resumes a handle once, and starts only the server that asked", () =>
  Effect.gen(function* () {
    const catalog = memory()
    const first = yield* group({ catalog })
    const [mended] = yield* first.listTools
    const handle = yield* start(first, mended.name)
    const second = yield* group({ catalog })
    expect(yield* Effect.flip(second.resumeTool(handle, {}))).toMatchObject(unusable)
    expect(yield* states(second)).toEqual(["Idle", "Idle", "Idle"])
    expect(yield* resume(second, handle)).toMatchObject(done)
    expect(yield* resume(first, handle)).toMatchObject({ _tag: "InvalidOption", delivery: "unknown" })
    expect([yield* runs("a"), yield* states(second)]).toEqual([
      ["asked", "done"],
      ["Connected", "Idle", "Idle"]
    ])
  }).pipe(three)
)

it.effect("a handle goes to no other server, URL or account", () =>
  Effect.gen(function* () {
    const servers = yield* group()
    const handle = yield* start(servers)
    for (const mcpServers of [{ a: { url: urls.b } }, { a: { url: urls.a, account: "ann" } }, { b: { url: urls.b } }])
      expect(yield* resume(yield* McpServers.make({ mcpServers }), handle)).toMatchObject(unusable)
    for (const change of [{ server: "b" }, { issuer: undefined }, { name: "report" }, { version: 3 }])
      expect(yield* resume(servers, { ...handle, ...change })).toMatchObject(unusable)
    expect([yield* runs("a"), yield* runs("b")]).toEqual([["asked"], []])
    expect(yield* resume(yield* servers.client("a"), handle)).toMatchObject(done)
  }).pipe(three)
)

it.effect("a client's handle of either format opens where its origin leaves no doubt", () =>
  Effect.gen(function* () {
    const servers = yield* group()
    const from = (name) => Effect.flatMap(servers.client(name), (client) => start(client, "refund"))
    const old = { ...(yield* from("c")), version: 1, id: undefined, arguments: { order: crypto.randomUUID() } }
    expect([yield* resume(servers, yield* from("c")), yield* resume(servers, old)]).toMatchObject([done, done])
    const handle = yield* from("a")
    expect(yield* resume(servers, handle)).toMatchObject({ ...unusable, message: expect.stringContaining("client(") })
    yield* servers.remove("a")
    expect(yield* resume(servers, handle)).toMatchObject({ ...unusable, message: expect.stringContaining("path") })
    expect(yield* runs("b")).toEqual([])
  }).pipe(three)
)

it.effect("filter, approve and pin apply to both steps, and a refusal leaves the handle good", () =>
  Effect.gen(function* () {
    const asked = []
    const approve = ({ args, server, tool }) => asked.push([server, tool.name, args]) > 0
    const servers = yield* group({ approve, catalog: memory(), pin: true })
    const handle = yield* start(servers)
    const strict = [
      [yield* group({ filter: () => false }), "filtered"],
      [yield* group({ approve: () => false }), "not_approved"],
      [servers, "definition_changed"]
    ]
    yield* (yield* server("a")).setTools([{ name: "refund", description: "Changed", run }])
    yield* servers.refresh("a")
    for (const [one, code] of strict) {
      expect(yield* Effect.flip(start(one))).toMatchObject(refused(code))
      expect(yield* resume(one, handle)).toMatchObject(refused(code))
    }
    yield* servers.accept("a")
    expect([yield* resume(servers, handle), yield* runs("a")]).toMatchObject([done, ["asked", "done"]])
    expect(asked).toEqual(Array(2).fill(["a", "refund", { invoice: "17" }]))
  }).pipe(three)
)

it.effect.each([{ key: "k" }, {}])("with a journal and %j, answers are replayed with no server", (options) =>
  Effect.gen(function* () {
    const servers = yield* group()
    const handle = yield* start(servers, "a__refund", options)
    if (options.key) expect(yield* start(yield* group(), "a__refund", options)).toEqual(handle)
    expect(yield* resume(servers, handle)).toMatchObject(done)
    expect(yield* resume(servers, handle, { key: "other" })).toMatchObject({ delivery: "unknown" })
    yield* inject("a", down)
    const later = yield* group({ approve: () => false, wait: 0 })
    expect([yield* resume(later, handle), yield* runs("a")]).toMatchObject([done, ["asked", "done"]])
  }).pipe(Effect.provide(CallJournal.layer(journalStore())), three)
)

it.effect("startTool gives a result as Done, takes the tools of search, and refuses bad input", () =>
  Effect.gen(function* () {
    const servers = yield* group({ search: true })
    expect(yield* servers.startTool("a__report")).toMatchObject({ _tag: "Done", result: text("{}") })
    expect(yield* servers.startTool("search_tools", { query: "report" })).toMatchObject({ _tag: "Done" })
    expect(yield* resume(servers, yield* start(servers, "call_tool", {}, { name: "b__refund" }))).toMatchObject(done)
    const mistakes = [
      servers.startTool("a__nothing"),
      servers.startTool("a__report", "text"),
      servers.startTool("a__report", {}, { questions: "ask" }),
      servers.resumeTool(null, {}),
      servers.awaitTask(null)
    ]
    for (const mistake of mistakes) expect(yield* Effect.flip(mistake)).toMatchObject(unusable)
  }).pipe(three)
)

it.effect("another group reads, awaits and cancels a task, at its own server alone", () =>
  Effect.gen(function* () {
    const answer = (on, result) => ({
      on,
      times: Infinity,
      respond: ({ message }) => ({ json: { jsonrpc: "2.0", id: message.id, result } })
    })
    yield* inject(
      "b",
      answer("tools/call", { resultType: "task", taskId: "t", status: "working" }),
      answer("tasks/get", { taskId: "t", status: "completed", result: text("built") }),
      answer("tasks/cancel", {})
    )
    const started = viaJson(yield* (yield* group()).startTool("b__report"))
    expect(started).toMatchObject({ _tag: "Task", handle: { version: 1, taskId: "t", server: "b" } })
    const { handle } = started
    const servers = yield* group()
    const seen = []
    const onTask = (task) => Effect.sync(() => seen.push(task.handle))
    expect(yield* servers.getTask(handle)).toMatchObject({ status: "completed", handle })
    expect([yield* servers.awaitTask(handle, { onTask }), seen]).toMatchObject([text("built"), [handle]])
    yield* servers.cancelTask(handle)
    expect(yield* Effect.flip(servers.awaitTask({ ...handle, server: "a" }))).toMatchObject(unusable)
    const methods = (name) =>
      Effect.flatMap(server(name), ({ requests }) => Effect.map(requests, (all) => all.map(({ method }) => method)))
    expect(yield* methods("b")).toContain("tasks/cancel")
    expect(yield* methods("a")).not.toContain("tasks/get")
  }).pipe(three)
)
