/** One measurement of one client, in a fresh process that loads no other client. */
import { fileURLToPath } from "node:url"
import type { Connect } from "./clients/types.js"
import { type Figures, type Job, measures, steadyCalls } from "./measures.js"

const [client = "", given = ""] = process.argv.slice(2)
const job: Job = JSON.parse(given)

const bridge = async (): Promise<Figures> => {
  const { overBridge } = await import("./clients/bridged.js")
  const { connect } = await import("./clients/undici.js")
  const inPackage = (name: string, path: string) =>
    fileURLToPath(new URL(path, import.meta.resolve(`${name}/package.json`)))
  const bridged = await overBridge(
    client === "facade"
      ? [inPackage("effect-mcp-client", "dist/cli/src/main.js"), "bridge", job.url]
      : [inPackage("mcp-remote", "dist/proxy.js"), job.url, "--allow-http", "--transport", "http-only"]
  )
  const direct = await steadyCalls(await connect({ url: job.url, stateless: false }), 1)
  const through = await steadyCalls(bridged, 1)
  return { added: Number(through.p50) - Number(direct.p50), memory: bridged.memory() }
}

const measure = async (name: keyof typeof measures): Promise<Figures> => {
  const { connect }: { connect: Connect } = await import(`./clients/${client}.js`)
  return measures[name](connect, job)
}

console.log(JSON.stringify(await (job.measure === "bridge" ? bridge() : measure(job.measure))))
process.exit()
