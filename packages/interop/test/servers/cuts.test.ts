import { Effect, Schedule, Stream } from "effect"
import { McpClient } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import { expect, it } from "vitest"
import { makeAuthority } from "../../../node/test/wire/certificates.js"
import { startCuttingHttp2Proxy, startCuttingProxy, startOfficial } from "../../src/servers/index.js"
import { started } from "./support.js"

const total = 10_000
const numbers = Array.from({ length: total }, (_, index) => index + 1)
const seed = Number(process.env.SEED ?? 20_260_728)
const authority = makeAuthority()
const identity = authority.server()
const versions = ["HTTP/1.1", "HTTP/2"]

/** Runs `use` through the proxy, and checks that it was cut often and that its one tool ran once. */
const throughCuts = async <A, E>(version: string, use: (client: McpClient.McpClient) => Effect.Effect<A, E>) => {
  const server = await started(startOfficial("session"))
  const cutting = { port: server.port, seed, maxBytes: 60_000 }
  const proxy = await started(
    version === "HTTP/2" ? startCuttingHttp2Proxy(cutting, identity) : startCuttingProxy(cutting)
  )
  // The default budgets, but for their pauses, which over so many cuts would add up to half a minute.
  const layer = NodeMcpClient.layer({
    url: proxy.url,
    tls: { ca: authority.ca },
    resume: Schedule.recurs(10),
    reconnect: Schedule.forever
  })
  const result = await Effect.runPromise(Effect.provide(Effect.flatMap(McpClient.McpClient, use), layer))
  expect(proxy.cuts()).toBeGreaterThan(30)
  expect(server.seen.filter(({ method }) => method === "tools/call")).toHaveLength(1)
  return result
}

it.each(versions)(
  "in %s, 10,000 notifications on a call's stream arrive once and in order, however it is cut",
  async (version) => {
    const heard: Array<number> = []
    const result = await throughCuts(version, (client) =>
      client.callTool("count", { to: total }, { onProgress: ({ progress }) => Effect.sync(() => heard.push(progress)) })
    )
    expect(heard).toEqual(numbers)
    expect(result.content).toEqual([{ type: "text", text: `Counted to ${total}` }])
  }
)

it.each(versions)(
  "in %s, 10,000 notifications on the standing stream arrive once and in order, with no gap, however it is cut",
  async (version) => {
    const [heard] = await throughCuts(version, (client) =>
      Effect.scoped(
        Effect.flatMap(client.subscribe, (notifications) => {
          const collect = notifications.pipe(
            Stream.map(({ method, params }) => params?.data ?? method),
            Stream.takeUntil((data) => data === total),
            Stream.runCollect
          )
          return Effect.all([collect, client.callTool("push", { to: total })], { concurrency: 2 })
        })
      )
    )
    expect([...heard]).toEqual(numbers)
  }
)
