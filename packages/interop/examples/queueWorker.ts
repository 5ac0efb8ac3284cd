// A BullMQ worker that pays each invoice once, however often the queue hands it the job.
// Usage: tsx queueWorker.ts <MCP URL> <Redis URL or socket>
import { UnrecoverableError, Worker } from "bullmq"
import { connect, isMcpError } from "effect-mcp-client/promise"
import { redisJournal } from "effect-mcp-client/stores"
import { Redis } from "ioredis"

const [url = "http://localhost:3001/mcp", redisUrl = "redis://localhost:6379"] = process.argv.slice(2)

const connection = new Redis(redisUrl, { maxRetriesPerRequest: null })
const client = await connect(url, { journal: redisJournal(connection) })

new Worker<{ readonly invoice: string }>(
  "payments",
  async ({ data }) => {
    try {
      return await client.callTool("pay", data, { key: `pay-${data.invoice}` })
    } catch (error) {
      // The server's refusal is in the journal, so another attempt would only get it again.
      if (isMcpError(error) && error.delivery === "answered") throw new UnrecoverableError(error.message)
      // Any other attempt is safe. One whose fate stays unknown ends among the failed jobs, and in `unknownCalls`.
      throw error
    }
  },
  { connection, concurrency: 8, lockDuration: 5_000, stalledInterval: 2_000 }
)
console.log("Waiting for jobs")
