/** npm run examples. Runs each program of packages/interop/examples, kills it halfway, and starts it again. */
import { Queue, QueueEvents } from "bullmq"
import { Redis } from "ioredis"
import assert from "node:assert/strict"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { startRedis } from "./databases.js"
import { startLedger } from "./ledger.js"
import { compiled, kill, startUntil } from "./processes.js"

const folder = mkdtempSync(join(tmpdir(), "examples-"))
process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
const ledger = await startLedger()

const start = async (name: string, ...args: Array<string>) =>
  startUntil(process.execPath, [await compiled(new URL(`../../examples/${name}.ts`, import.meta.url)), ...args], /./)

const webForm = async () => {
  const backend = () => start("webForm", ledger.urlOf("stateless"), join(folder, "refunds"), "0")
  const post = async (url: string, fields: Record<string, string>) =>
    (await fetch(url, { method: "POST", body: new URLSearchParams(fields) })).text()
  const [first, before] = await backend()
  const page = await post(`${before}/refund`, { invoice: "<17>" })
  assert.match(page, /Who approves &#60;17&#62;\?/)
  await kill(first)
  console.log("The backend showed a form, and was killed.")

  const [, after] = await backend()
  const answer = (approver: string) =>
    post(`${after}${/action="(.+?)"/.exec(page)?.[1]}`, { "approval.approver": approver })
  assert.match(await answer(""), /out of its bounds/)
  for (const reply of [await answer("Ann"), await answer("Ann")]) assert.match(reply, /Ann refunded/)
  assert.equal(ledger.runs.get("<17>"), 1)
  console.log("The next backend refused an empty answer, took a good one twice, and refunded once.")
}

const queue = async () => {
  const path = await startRedis(folder)
  const worker = () => start("queueWorker", ledger.urlOf("session"), path)
  const [first] = await worker()
  const payments = new Queue("payments", { connection: { path } })
  const job = await payments.add("pay", { invoice: "18", millis: 8_000 })
  const client = new Redis(path)
  const isResumable = async () => {
    const [name] = await client.keys("mcp:call-*")
    return name !== undefined && (await client.get(name))?.includes('"resume"')
  }
  for (let tries = 0; !(await isResumable()); await setTimeout(20)) assert(++tries < 1_000, "The call did not start.")
  await kill(first)
  console.log("The worker was killed while the server was paying.")

  await worker()
  const { content } = await job.waitUntilFinished(new QueueEvents("payments", { connection: { path } }), 60_000)
  assert.deepEqual([content, ledger.runs.get("18")], [[{ type: "text", text: "Paid 18" }], 1])
  console.log("BullMQ gave the job to the next worker, which got the result of that one payment.")
}

await webForm()
await queue()
process.exit()
