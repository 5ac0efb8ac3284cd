/** A server that answers at once, and folders for journals of calls to it. */
import { type Client, connect } from "effect-mcp-client/promise"
import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import type { Server } from "node:net"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"

export interface World {
  pathOf(folder: string): string
  open(folder: string): Promise<Client>
  stop(): void
}

export const replyTo = ({ id, method }: { readonly id: unknown; readonly method: string }): string => {
  const result =
    method === "tools/call"
      ? { content: [{ type: "text", text: "Paid" }] }
      : { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }
  return JSON.stringify({ jsonrpc: "2.0", id, result })
}

export const listen = async (server: Server): Promise<number | undefined> => {
  await once(server.listen(0, "127.0.0.1"), "listening")
  const address = server.address()
  return typeof address === "object" ? address?.port : undefined
}

/** The tool `cut` loses its connection, which leaves its call unknown. */
export const startWorld = async (): Promise<World> => {
  const server = createServer(async (request, response) => {
    const message = JSON.parse(await text(request))
    if (message.params?.name === "cut") response.destroy()
    else response.writeHead(200, { "content-type": "application/json" }).end(replyTo(message))
  })
  const url = `http://127.0.0.1:${await listen(server)}`

  // Not the temporary folder, which may be in memory and so flush for free.
  const cache = fileURLToPath(new URL("../../.cache", import.meta.url))
  mkdirSync(cache, { recursive: true })
  const home = mkdtempSync(join(cache, "journal-"))
  process.on("exit", () => rmSync(home, { recursive: true }))
  return {
    pathOf: (folder) => join(home, folder),
    open: (folder) => connect(url, { journal: join(home, folder), listen: false }),
    stop: () => void server.close()
  }
}

export const pay = (client: Client, key: string | undefined): Promise<unknown> =>
  client.callTool("pay", { cents: 500 }, { key })

/** Copies of a real entry, under the names that their keys would have. */
export const fill = async ({ open, pathOf }: World, folder: string, entries: number): Promise<void> => {
  const client = await open(folder)
  await pay(client, "old-0")
  // The index is there from the start, as in a journal that has grown call by call.
  await client.unknownCalls()
  await client.close()
  const path = pathOf(folder)
  const name = readdirSync(path).find((name) => name.startsWith("call-")) ?? ""
  const entry = readFileSync(join(path, name), "utf8")
  for (let n = 1; n < entries; n++) {
    const digest = createHash("sha256").update(`"old-${n}"`).digest("hex")
    writeFileSync(join(path, name.replace(/\w{64}/, digest)), entry.replace("old-0", `old-${n}`))
  }
  // Or the first flushes that are measured would pay for all these.
  if (process.platform !== "win32") execFileSync("sync")
}

export const median = (samples: ReadonlyArray<number>): number =>
  [...samples].sort((a, b) => a - b)[samples.length >> 1] ?? NaN

export const timed = async (work: () => Promise<unknown>): Promise<number> => {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}
