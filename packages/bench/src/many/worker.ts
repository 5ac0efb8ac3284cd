/** One first list of many servers, in a fresh process. With a URL they are remote, and otherwise child processes. */
import { execFileSync } from "node:child_process"

export interface Job {
  readonly client: "ours" | "official"
  readonly servers: number
  /** The program of each stdio server, and how many tools a server has. */
  readonly program: string
  readonly tools: number
  readonly catalog?: string
  readonly url?: string
}

export interface Figures {
  /** Milliseconds from the start of the process, and of its own CPU. */
  readonly time: number
  readonly cpu: number
  /** Resident MiB, with the children's. */
  readonly memory: number
}

interface Listed {
  readonly tools: number
  close(): Promise<unknown>
}

const job: Job = JSON.parse(process.argv[2] ?? "")
const commands = Array.from({ length: job.servers }, (_, n) => ({
  command: process.execPath,
  args: [job.program, `${n}`]
}))

const ours = async (): Promise<Listed> => {
  const { connectAll } = await import("effect-mcp-client/promise")
  const entries = commands.map((command, n) => [`server${n}`, job.url ? { url: `${job.url}/${n}` } : command])
  // The other side waits for every server too.
  const servers = await connectAll(
    { mcpServers: Object.fromEntries(entries) },
    { catalog: job.catalog, onStderr: () => {}, wait: 120_000 }
  )
  return { tools: (await servers.listTools()).length, close: servers.close }
}

const official = async (): Promise<Listed> => {
  const { Client } = await import("@modelcontextprotocol/client")
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio")
  const all = await Promise.all(
    commands.map(async (command) => {
      const client = new Client({ name: "bench", version: "1" })
      await client.connect(new StdioClientTransport({ ...command, stderr: "ignore" }))
      return { client, tools: (await client.listTools()).tools }
    })
  )
  return {
    tools: all.flatMap(({ tools }) => tools).length,
    close: () => Promise.all(all.map(({ client }) => client.close()))
  }
}

const residentWithChildren = (): number =>
  execFileSync("ps", ["-A", "-o", "ppid=,rss=,comm="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([parent, , name]) => Number(parent) === process.pid && name !== "ps")
    .reduce((bytes, [, kibibytes]) => bytes + Number(kibibytes) * 1024, process.memoryUsage.rss())

const { close, tools } = await (job.client === "ours" ? ours() : official())
const { system, user } = process.cpuUsage()
const figures: Figures = {
  time: performance.now(),
  cpu: (user + system) / 1000,
  memory: residentWithChildren() / 2 ** 20
}
await close()
if (tools !== job.servers * job.tools) throw new Error(`Only ${tools} tools were listed.`)
console.log(JSON.stringify(figures))
