/** The time that a pool or a group takes to close, in a fresh process. Each of its clients has a session. */
import { clientPool, connectAll } from "effect-mcp-client/promise"

export interface Job {
  readonly url: string
  readonly kind: "pool" | "group"
  readonly clients: number
}

/** In milliseconds. */
export type Figures = Record<"time" | "cpu", number>

const { clients, kind, url }: Job = JSON.parse(process.argv[2] ?? "")

const fill = async (add: (name: string) => Promise<unknown>): Promise<void> => {
  let added = 0
  const adder = async () => {
    while (added < clients) await add(`n${added++}`)
  }
  await Promise.all(Array.from({ length: 20 }, adder))
}

const pool = async () => {
  const made = await clientPool({ capacity: clients, idleTimeout: 3_600_000 })
  await fill((account) => made.use({ account, url }, () => {}))
  return made
}

const group = async () => {
  const made = await connectAll({ mcpServers: {} }, { wait: 120_000 })
  await fill((name) => made.add(name, { url }))
  return made
}

const many = await (kind === "pool" ? pool() : group())
const [startedAt, before] = [performance.now(), process.cpuUsage()]
await many.close()
const { system, user } = process.cpuUsage(before)
const figures: Figures = { time: performance.now() - startedAt, cpu: (user + system) / 1000 }
console.log(JSON.stringify(figures))
