// Callbacks that require services, which are provided to the Layer alone.
import { Clock, Context, describe, Effect, expect, it, KeyValueStore, Layer, Option } from "#test/effect"
import { BearerAuth, McpClient, McpServers } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { names } from "./world.js"

const Allowed = Context.Service<ReadonlyArray<string>>("test/Allowed")
const Limit = Context.Service<number>("test/Limit")
const Person = Context.Service<string>("test/Person")

const who: TestServer.Tool = {
  name: "who",
  run: (_, call) =>
    Effect.map(call.ask("elicitation/create", { message: "Who?", requestedSchema: {} }), ({ content }) => content.name)
}

const onElicit = () => Effect.map(Person, (name) => ({ action: "accept", content: { name } }) as const)

const textOf = (call) => Effect.map(call, ({ content }) => content[0].text)

describe.each(["session", "stateless"] as const)("in the %s era", (era) => {
  const group = TestServer.layerAll(
    { a: { era, tools: [who, { name: "pay" }, { name: "secret" }] } },
    {
      filter: ({ name }) => Effect.map(Allowed, (allowed) => allowed.includes(name)),
      approve: ({ args }) => Effect.map(Limit, (limit) => Number(args.sum ?? 0) <= limit),
      onElicit
    }
  ).pipe(
    Layer.provide([Layer.succeed(Allowed, ["who", "pay"]), Layer.succeed(Limit, 10), Layer.succeed(Person, "Host")])
  )

  it.effect("a group's filter, approve and onElicit each have the Layer's service", () =>
    Effect.gen(function* () {
      const servers = yield* McpServers.McpServers
      expect(yield* Effect.serviceOption(Limit)).toMatchObject({ _tag: "None" })
      expect((yield* names(servers)).sort()).toEqual(["a__pay", "a__who"])
      expect(yield* Effect.flip(servers.callTool("a__secret"))).toMatchObject({ code: "filtered" })
      expect(yield* textOf(servers.callTool("a__pay", { sum: 10 }))).toBe('{"sum":10}')
      expect(yield* Effect.flip(servers.callTool("a__pay", { sum: 11 }))).toMatchObject({ code: "not_approved" })
      expect(yield* textOf(servers.callTool("a__who"))).toBe("Host")
    }).pipe(Effect.provide(group))
  )

  it.effect("a caller's own service goes over the group's, for that call alone", () =>
    Effect.gen(function* () {
      const servers = yield* McpServers.McpServers
      const [pay, ask] = [servers.callTool("a__pay", { sum: 11 }), textOf(servers.callTool("a__who"))]
      expect(yield* Effect.provideService(names(servers), Allowed, ["secret"])).toEqual(["a__secret"])
      expect(yield* Effect.provideService(textOf(pay), Limit, 20)).toBe('{"sum":11}')
      expect(yield* Effect.provideService(ask, Person, "Guest")).toBe("Guest")

      expect((yield* names(servers)).sort()).toEqual(["a__pay", "a__who"])
      expect(yield* Effect.flip(pay)).toMatchObject({ code: "not_approved" })
      expect(yield* ask).toBe("Host")
    }).pipe(Effect.provide(group))
  )

  it.effect("a client's onElicit has the Layer's service, or else its caller's", () =>
    Effect.gen(function* () {
      const ask = textOf((yield* McpClient.McpClient).callTool("who"))
      expect(yield* ask).toBe("Host")
      expect(yield* Effect.provideService(ask, Person, "Guest")).toBe("Guest")
      expect(yield* ask).toBe("Host")
    }).pipe(
      Effect.provide(
        Layer.provide(TestServer.layer({ era, tools: [who] }, { onElicit }), Layer.succeed(Person, "Host"))
      )
    )
  )
})

it.effect("a server's own Layer finds the group's clock, and none of the program's services", () =>
  Effect.gen(function* () {
    const found: Array<unknown> = []
    const has = (service) => Effect.map(Effect.serviceOption(service), Option.isSome)
    const look = Effect.all({ now: Clock.currentTimeMillis, person: has(Person), store: has(KeyValueStore.Service) })
    const auth = Layer.unwrap(Effect.map(look, (seen) => (found.push(seen), BearerAuth.layer("token"))))
    yield* Effect.scoped(Layer.build(TestServer.layerAll({ a: {} }, { serverOptions: () => ({ auth }) }))).pipe(
      Effect.provideService(Person, "Host"),
      Effect.provideService(KeyValueStore.Service, KeyValueStore.makeMemory())
    )
    expect(found).toEqual([{ now: 0, person: false, store: false }])
  })
)
