import { type Client, connect } from "effect-mcp-client/promise"
import type { TestContext } from "node:test"
import { setTimeout } from "node:timers/promises"
import { type Era, type RunningOfficial, startOfficial } from "../src/servers/index.js"

export const eras: ReadonlyArray<Era> = ["session", "stateless"]

export interface Showcase {
  readonly server: RunningOfficial
  readonly client: Client
  /** Resolves when so many calls of `wait` are running, or were cancelled. */
  readonly until: (count: "waiting" | "cancelled", value: number) => Promise<void>
  /** The calls of a tool that the server has got, other than those that `until` makes. */
  readonly calls: () => number
}

/** A server and a client of it, for the length of one test. */
export const showcase = async (test: TestContext, era: Era): Promise<Showcase> => {
  const server = await startOfficial(era)
  const client = await connect(server.url)
  test.after(() => client.close().finally(server.stop))
  const until: Showcase["until"] = async (count, value) => {
    for (;;) {
      const { content } = await client.callTool("waits", {}, { headers: { "x-observer": "yes" } })
      if (JSON.parse(String(content[0]?.text))[count] === value) return
      await setTimeout(10, undefined, { signal: test.signal })
    }
  }
  const calls = () => server.seen.filter((seen) => seen.method === "tools/call" && !seen.headers["x-observer"]).length
  return { server, client, until, calls }
}
