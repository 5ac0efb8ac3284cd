import { Effect, expect, Fiber, it, TestClock } from "#test/effect"
import { BearerAuth, McpClient, McpClientPool } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

const of = (account: string) => ({ account, url: TestServer.url })
const ping = (client: McpClient.McpClient) => client.ping

const setUp = (options: Partial<McpClientPool.Options> = {}) =>
  Effect.gen(function* () {
    const log: Array<string> = []
    const pool = yield* McpClientPool.make({
      ...options,
      connect: ({ account, url }) =>
        Effect.acquireRelease(
          Effect.sync(() => log.push(`+${account}`)),
          () => Effect.sync(() => log.push(`-${account}`))
        ).pipe(Effect.andThen(McpClient.make({ url })))
    })
    return { log, pool, server: yield* TestServer.TestServer }
  })

const wire = Effect.provide(TestServer.layerWire({ tools: [{ name: "hang", run: () => Effect.never }] }))

it.scoped("users of one key share a client, which closes when idle, and inherits no credentials", () =>
  Effect.gen(function* () {
    const { log, pool, server } = yield* Effect.provide(setUp({ idleTimeout: 1000 }), BearerAuth.layer("ambient"))
    yield* Effect.all([pool.use(of("ann"), ping), pool.use(of("ann"), ping)], { concurrency: 2 })
    yield* Effect.forkChild(pool.use(of("bob"), () => Effect.sleep(5000)))
    yield* TestClock.adjust(2000)
    expect(log).toEqual(["+ann", "+bob", "-ann"])
    expect((yield* server.requests).some(({ headers }) => headers.authorization)).toBe(false)
    expect((yield* Effect.flip(pool.use(of(""), ping)))._tag).toBe("InvalidOption")
  }).pipe(wire)
)

it.scoped("the client idle longest makes room, and one in use never does", () =>
  Effect.gen(function* () {
    const { log, pool } = yield* setUp({ capacity: 2 })
    for (const account of ["ann", "bob", "ann", "cy"]) yield* pool.use(of(account), ping)
    expect(log.filter((line) => line.startsWith("-"))).toEqual(["-bob"])
    const third = pool.use(of("ann"), () => pool.use(of("cy"), () => pool.use(of("dan"), ping)))
    expect(yield* Effect.flip(third)).toMatchObject({ _tag: "TooLarge", limit: 2, delivery: "not-run" })
  }).pipe(wire)
)

it.scoped("a client is dropped by hand, when it needs a sign-in, and when it fails to connect", () =>
  Effect.gen(function* () {
    const { pool, server } = yield* setUp()
    const call = yield* Effect.forkChild(Effect.flip(pool.use(of("ann"), (client) => client.callTool("hang"))))
    yield* pool.use(of("bob"), ping)
    yield* TestClock.adjust(1)
    yield* pool.drop({ account: "ann" })
    expect(yield* Fiber.join(call)).toMatchObject({ _tag: "Io", reason: "closed" })
    expect(yield* pool.size).toBe(1)
    yield* server.requireToken("secret")
    for (const account of ["bob", "cy"]) yield* Effect.flip(pool.use(of(account), ping))
    expect(yield* pool.size).toBe(0)
  }).pipe(wire)
)
