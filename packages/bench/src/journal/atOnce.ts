/** Another process holds many keyed calls open, and this one keeps asking which are unknown. None should be. */
import { connect } from "effect-mcp-client/promise"
import { fork } from "node:child_process"
import { once } from "node:events"
import { readdirSync, statSync } from "node:fs"
import { createSecureServer } from "node:http2"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { setTimeout } from "node:timers/promises"
import { makeCertificate } from "../harness.js"
import { listen, replyTo } from "./folders.js"

const holdFor = 20_000

const filesWrittenSince = (folder: string, since: number): number =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".json") && (statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0) > since
  ).length

/** Prints a table, and gives the targets that were missed. */
export const measureAtOnce = async (folder: string, calls: number): Promise<Array<string>> => {
  const { cert, key } = makeCertificate()
  const held: Array<{ readonly at: number; readonly reply: () => void }> = []
  // On HTTP/1.1 each call would need a socket, and 30,000 are more than a process may have.
  const server = createSecureServer({ cert, key, maxSessionMemory: 1_000 }, async (request, response) => {
    const message = JSON.parse(await text(request))
    const reply = () => void response.writeHead(200, { "content-type": "application/json" }).end(replyTo(message))
    if (message.method === "tools/call") held.push({ at: performance.now(), reply })
    else reply()
  })
  const url = `https://127.0.0.1:${await listen(server)}`
  const watcher = await connect(url, { journal: folder, listen: false, tls: { ca: cert } })
  await watcher.unknownCalls()

  const startedAt = performance.now()
  const caller = fork(new URL("caller.ts", import.meta.url), [url, folder, String(calls), cert])
  let [failed, isOver, looks] = [0, false, 0]
  caller.on("message", () => failed++)
  const exited = once(caller, "exit").finally(() => (isOver = true))
  const seen = new Set<string>()
  const watching = (async () => {
    for (; !isOver; looks++, await setTimeout(1_000)) for (const { key } of await watcher.unknownCalls()) seen.add(key)
  })()

  while (held.length + failed < calls && !isOver) await setTimeout(50)
  const [sentIn, heldAt] = [performance.now() - startedAt, Date.now()]
  await setTimeout(holdFor)
  const rewritten = filesWrittenSince(folder, heldAt)
  // Each call lasts as long as the first, so they end at the pace at which they came.
  for (const { at, reply } of held) void setTimeout(at - (held[0]?.at ?? at)).then(reply)
  const [[code]] = await Promise.all([exited, watching])
  await watcher.close()
  server.close()

  console.log(`\n| Held open for ${holdFor / 1000} s | ${calls.toLocaleString("en")} calls |\n| --- | --: |`)
  console.log(`| Calls that another process ever listed as unknown, in ${looks} looks | ${seen.size} |`)
  console.log(`| Calls that failed | ${failed} |`)
  console.log(`| Files that were written while all were open | ${rewritten} |`)
  console.log(`| Seconds until all had been sent | ${(sentIn / 1000).toFixed(1)} |`)
  return [
    ...(seen.size > 0 ? ["running calls were listed as unknown"] : []),
    ...(failed > 0 || code !== 0 ? ["calls failed"] : []),
    ...(rewritten > 1 ? ["signs of life took more than one record"] : [])
  ]
}
