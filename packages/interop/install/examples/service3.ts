// An agent service with its own auth, journal and policy, and a test of its production Layer on TestClock.
import { Context, Effect, Fiber, Layer, Option, Ref, Schedule, TestClock, TestContext } from "effect"
import { BearerAuth, CallJournal, McpServers } from "effect-mcp-client"
import { NodeMcpServers } from "effect-mcp-client/node"
import { TestServer } from "effect-mcp-client/testing"

export class Vault extends Context.Tag("Vault")<Vault, { readonly issue: Effect.Effect<string> }>() {}
export class Budget extends Context.Tag("Budget")<Budget, { readonly cents: number }>() {}
export class Hidden extends Context.Tag("Hidden")<Hidden, ReadonlySet<string>>() {}
export class Person extends Context.Tag("Person")<Person, { readonly name: string }>() {}

const url = "https://bank.example.com/mcp"

const Auth = Effect.gen(function* () {
  const { issue } = yield* Vault
  const token = yield* Ref.make(yield* issue)
  return yield* BearerAuth.make({
    token: Ref.get(token),
    refresh: () => Effect.flatMap(issue, (t) => Ref.set(token, t))
  })
}).pipe(Layer.effect(BearerAuth.BearerAuth))

const Journal = Layer.suspend(() => {
  const entries = new Map<string, string>()
  const mutex = Effect.unsafeMakeSemaphore(1)
  return CallJournal.layer({
    get: (name) => Effect.sync(() => Option.fromNullable(entries.get(name))),
    set: (name, text) => Effect.sync(() => entries.set(name, text)),
    remove: (name) => Effect.sync(() => entries.delete(name)),
    lock: () => Effect.acquireRelease(mutex.take(1), () => mutex.release(1))
  })
})

const Servers = Effect.gen(function* () {
  // An entry's `auth` gets no service from the context, so it is handed the Vault here.
  const auth = Layer.provide(Auth, Layer.succeed(Vault, yield* Vault))
  return NodeMcpServers.layer(
    { mcpServers: { bank: { url, auth, account: "agent" } } },
    {
      reconnect: Schedule.spaced("5 seconds"),
      filter: (tool) => Effect.map(Hidden, (hidden) => !hidden.has(tool.name)),
      approve: ({ args }) => Effect.map(Budget, ({ cents }) => Number(args.cents) <= cents),
      onElicit: () => Effect.map(Person, ({ name }) => ({ action: "accept", content: { name } }))
    }
  )
}).pipe(Layer.unwrapEffect, Layer.provide(Journal))

export class Agent extends Effect.Service<Agent>()("Agent", {
  effect: Effect.map(McpServers.McpServers, (servers) => ({
    tools: Effect.map(servers.listTools, (tools) => tools.map(({ name }) => name)),
    pay: (invoice: string, cents: number) => servers.callTool("bank__pay", { cents }, { key: invoice })
  }))
}) {}
export const AgentLive = Agent.Default.pipe(Layer.provide(Servers))

const expect = (actual: unknown, expected: unknown) => {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)]
  if (got !== wanted) throw new Error(`Expected ${wanted}, got ${got}`)
}
const form = { message: "Who pays?", requestedSchema: { type: "object", properties: { name: { type: "string" } } } }
const pay: TestServer.Tool = {
  name: "pay",
  run: (_, call) => Effect.map(call.ask("elicitation/create", form), ({ content }) => JSON.stringify(content))
}
let issued = 0
const Test = AgentLive.pipe(
  Layer.provideMerge(TestServer.layerWire({ era: "session", token: "t1", tools: [pay, { name: "wipe" }] })),
  Layer.provide([
    Layer.succeed(Vault, { issue: Effect.sync(() => `t${++issued}`) }),
    Layer.succeed(Budget, { cents: 500 })
  ]),
  Layer.provide([Layer.succeed(Hidden, new Set(["wipe"])), Layer.succeed(Person, { name: "Ada" })]),
  Layer.provideMerge(TestContext.TestContext)
)

await Effect.gen(function* () {
  const [agent, server] = yield* Effect.all([Agent, TestServer.TestServer])
  expect(yield* agent.tools, ["bank__pay"])
  expect((yield* Effect.flip(agent.pay("large", 900)))._tag, "Authorization")
  yield* server.requireToken("t2")
  const paid = yield* agent.pay("small", 100)
  expect([paid.content, issued], [[{ type: "text", text: '{"name":"Ada"}' }], 2])
  expect(yield* agent.pay("small", 100), paid)
  expect((yield* server.runs).length, 1)

  yield* server.awaitListener
  yield* server.disconnect
  const listening = yield* Effect.fork(server.awaitListener)
  yield* TestClock.adjust("4 seconds")
  expect(yield* server.connections, 0)
  yield* TestClock.adjust("1 second")
  yield* Fiber.join(listening)
}).pipe(Effect.provide(Test), Effect.runPromise)
console.log("passed")
