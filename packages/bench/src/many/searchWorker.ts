/** The CPU time of searches in a group, in a fresh process. */
import { connectAll } from "effect-mcp-client/promise"
import { longQuery, shortQuery } from "./prose.js"

export interface Job {
  readonly url: string
  readonly largeServers: number
}

export type Figures = Record<"first" | "short" | "long" | "smallChange" | "largeChange" | "noChange", number>

const { largeServers, url }: Job = JSON.parse(process.argv[2] ?? "")
const names = ["small", ...Array.from({ length: largeServers }, (_, n) => `large${n}`)]
const servers = await connectAll(
  { mcpServers: Object.fromEntries(names.map((name) => [name, { url: `${url}/${name}` }])) },
  { search: true, wait: 120_000 }
)

const search = async (query: string, expected = "inputSchema"): Promise<number> => {
  const before = process.cpuUsage()
  const result = await servers.callTool("search_tools", { query })
  const { system, user } = process.cpuUsage(before)
  if (!JSON.stringify(result).includes(expected)) throw new Error(`The search did not find ${expected}.`)
  return (user + system) / 1000
}

/** The search includes listing that server's tools again. */
const afterChange = async (server: string, description: string): Promise<number> => {
  await servers.callTool(`${server}__describe`, { description })
  return search(description, `${server}__describe`)
}

const figures: Figures = {
  first: await search(shortQuery),
  short: await search(shortQuery),
  long: await search(longQuery),
  smallChange: await afterChange("small", `lighthouse${process.pid}`),
  largeChange: await afterChange("large0", `windmill${process.pid}`),
  noChange: await afterChange("large0", `windmill${process.pid}`)
}
await servers.close()
console.log(JSON.stringify(figures))
