import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { z } from "zod"
import { condaBin } from "../conda.js"
import { freePort, startDaemon } from "../reach/daemon.js"
import type { Running } from "../servers/index.js"

const packages = {
  mcp: ["python=3.12", "mcp=1.28.1"],
  fastmcp: ["python=3.12", "mcp=1.28.1", "fastmcp=3.1.0"]
}

type Records = "clients" | "access_tokens" | "refresh_tokens"

export interface PythonServer extends Running {
  readonly list: (records: Records) => Promise<ReadonlyArray<string>>
  readonly clear: (records: Records) => Promise<unknown>
}

/** The official Python SDK, or FastMCP, as both the MCP server and its authorization server. */
export const startPython = async (framework: keyof typeof packages): Promise<PythonServer> => {
  const python = join(await condaBin(packages[framework]), "python")
  const port = await freePort()
  const script = fileURLToPath(new URL("server.py", import.meta.url))
  const { stop } = await startDaemon(python, [script, framework, String(port)], port, {
    FASTMCP_CHECK_FOR_UPDATES: "off"
  })
  const ask = async (method: string, records: Records) =>
    z.array(z.string()).parse(await (await fetch(`http://127.0.0.1:${port}/records/${records}`, { method })).json())
  return {
    url: `http://127.0.0.1:${port}/mcp`,
    list: (records) => ask("GET", records),
    clear: (records) => ask("DELETE", records),
    stop
  }
}
