/** npm run bench:journal -- [--entries 100000] [--calls 200] [--rounds 5]. Fails if a full journal makes a call dearer. */
import { type Client, connect } from "effect-mcp-client/promise"
import { createHash } from "node:crypto"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { cpus } from "node:os"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"
import { parseArgs } from "node:util"

const number = (fallback: number) => ({ type: "string", default: String(fallback) }) as const
const { values } = parseArgs({ options: { entries: number(100_000), calls: number(200), rounds: number(5) } })
const [entries, calls, rounds] = [Number(values.entries), Number(values.calls), Number(values.rounds)]
if (!(entries >= 1 && calls >= 1 && rounds >= 1)) throw new Error("Give --entries, --calls and --rounds of 1 or more.")

const server = createServer(async (request, response) => {
  const { id, method } = JSON.parse(await text(request))
  const result =
    method === "tools/call"
      ? { content: [{ type: "text", text: "Paid" }] }
      : { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, result }))
})
await once(server.listen(0, "127.0.0.1"), "listening")
const address = server.address()
const url = `http://127.0.0.1:${typeof address === "object" ? address?.port : ""}`

// Not the temporary folder, which may be in memory and so flush for free.
const cache = fileURLToPath(new URL("../.cache", import.meta.url))
mkdirSync(cache, { recursive: true })
const home = mkdtempSync(join(cache, "journal-"))
process.on("exit", () => rmSync(home, { recursive: true }))
const open = (folder: string) => connect(url, { journal: join(home, folder), listen: false })
const pay = (client: Client, key: string | undefined) => client.callTool("pay", { cents: 500 }, { key })

/** Copies of a real entry, under the names that their keys would have. */
const fill = async (folder: string) => {
  const client = await open(folder)
  await pay(client, "old-0")
  await client.close()
  const name = readdirSync(join(home, folder)).find((name) => name.startsWith("call-")) ?? ""
  const entry = readFileSync(join(home, folder, name), "utf8")
  for (let n = 1; n < entries; n++) {
    const digest = createHash("sha256").update(`"old-${n}"`).digest("hex")
    writeFileSync(join(home, folder, name.replace(/\w{64}/, digest)), entry.replace("old-0", `old-${n}`))
  }
}
await fill("full")

/** The keys of one round's new calls are those of its repeated ones. */
const ways = {
  "No key": { lanes: 1, key: () => undefined },
  "A new key": { lanes: 1, key: (n: string) => `new-${n}` },
  "A finished key": { lanes: 1, key: (n: string) => `new-${n}` },
  "A new key, 32 at once": { lanes: 32, key: (n: string) => `wide-${n}` }
}

const clients = [await open("empty"), await open("full")]
const taken = new Map(Object.keys(ways).map((label) => [label, clients.map((): Array<number> => [])]))
// Round by round, so that a slow minute hits both journals. The first round warms up.
for (let round = 0; round <= rounds; round++) {
  for (const [label, { key, lanes }] of Object.entries(ways)) {
    for (const [index, client] of clients.entries()) {
      let next = 0
      const lane = async () => {
        for (let n = next++; n < calls; n = next++) await pay(client, key(`${round}-${n}`))
      }
      const startedAt = performance.now()
      await Promise.all(Array.from({ length: lanes }, lane))
      if (round > 0) taken.get(label)?.[index]?.push((performance.now() - startedAt) / calls)
    }
  }
}
for (const client of clients) await client.close()
server.close()

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${rounds} rounds of ${calls} calls\n`
)
console.log(
  `| Milliseconds for each call | A new journal | ${entries.toLocaleString("en")} entries |\n| --- | --: | --: |`
)
for (const [label, samples] of taken) {
  const [empty = NaN, full = NaN] = samples.map((times) => times.sort((a, b) => a - b)[rounds >> 1])
  console.log(`| ${label} | ${empty.toFixed(2)} | ${full.toFixed(2)} |`)
  // Half again is for the disk's noise. Work that grew with the entries would be hundreds of times dearer.
  if (label !== "No key" && !(full <= 1.5 * empty)) process.exitCode = 1
}
if (process.exitCode) console.log("\nShort of its target: a keyed call costs more in the full journal.")
