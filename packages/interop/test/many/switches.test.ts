import { connectAll } from "effect-mcp-client/promise"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { startOfficial } from "../../src/servers/index.js"

it.for(["an object", "a file"])(
  "what %s turns off is neither listed nor run, whatever the filter says",
  async (way) => {
    const [{ stop, url }, folder] = [await startOfficial("stateless"), mkdtempSync(join(tmpdir(), "switches-"))]
    onTestFinished(() => (rmSync(folder, { recursive: true }), stop()))
    const config = {
      mcpServers: {
        a: { url, includeTools: ["add", "echo"], excludeTools: ["echo"] },
        b: { url, enabled: false },
        c: { url }
      },
      mcp: { excluded: ["c"] }
    }
    const file = join(folder, "servers.json")
    writeFileSync(file, JSON.stringify(config))
    for (const filter of [undefined, () => true]) {
      const servers = await connectAll(way === "a file" ? file : config, { wait: 30_000, filter })
      onTestFinished(servers.close)
      await servers.add("d", { url, includeTools: ["echo"] })
      expect((await servers.listTools()).map(({ name }) => name)).toEqual(["a__add", "d__echo"])
      await expect(servers.callTool("a__echo", { message: "x" })).rejects.toMatchObject({
        code: "filtered",
        delivery: "not-run"
      })
      const own = await servers.client("a")
      await expect(own.callTool("echo", { message: "x" }).finally(own.close)).rejects.toMatchObject({
        code: "filtered"
      })
    }
  }
)
