import { Effect, expect, Fiber, it, Latch } from "#test/effect"
import { McpClient, McpClientPool } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { eras, settle, text, withServer } from "../../../client/test/support.js"

const ann = { account: "ann", url: TestServer.url }

it.effect.each(eras)("a 401 in one use retires the client, and does not cut another use's call: %s", (era) => {
  const gate = Latch.makeUnsafe()
  const tools = [{ name: "slow", run: () => Effect.as(gate.await, "done") }]
  return withServer({ era, tools }, function* ({ server }) {
    const log = []
    let made = 0
    const connect = ({ url }) =>
      Effect.acquireRelease(
        Effect.sync(() => (log.push(`open ${++made}`), made)),
        (n) => Effect.sync(() => log.push(`close ${n}`))
      ).pipe(Effect.andThen(McpClient.make({ url })))
    const pool = yield* McpClientPool.make({ connect })
    const slow = yield* Effect.forkChild(pool.use(ann, (client) => client.callTool("slow")))
    yield* settle

    yield* server.inject({ on: "tools/list", respond: { status: 401, headers: { "www-authenticate": "Bearer" } } })
    expect(yield* Effect.flip(pool.use(ann, (client) => client.listTools))).toMatchObject({ status: 401 })
    expect(yield* pool.use(ann, (client) => client.listTools)).toMatchObject([{ name: "slow" }])
    expect(log).toEqual(["open 1", "open 2"])

    yield* gate.open
    expect(yield* Fiber.join(slow)).toMatchObject(text("done"))
    yield* settle
    expect(log).toEqual(["open 1", "open 2", "close 1"])
  })()
})
