/** A worker of the crash test. It makes each keyed call that it is given, and says how the call ended. */
import { connect, isMcpError } from "effect-mcp-client/promise"
import { journalAt } from "./journalAt.js"
import type { Kind } from "./ledger.js"

export interface Job {
  readonly kind: Kind
  readonly invoice: string
  readonly millis: number
}

export interface Report {
  readonly invoice: string
  /** `finished`, `unknown`, or else what went wrong. */
  readonly ending: string
}

const [url = "", store = "", place = ""] = process.argv.slice(2)

const journal = await journalAt(store, place)
const at = (kind: Kind) => connect(`${url}/${kind}`, { journal, listen: false })
const clients = { session: await at("session"), stateless: await at("stateless"), tasks: await at("tasks") }

const endingOf = ({ invoice, kind, millis }: Job): Promise<string> =>
  clients[kind].callTool("pay", { invoice, millis }, { key: invoice }).then(
    ({ content }) => (content[0]?.text === `Paid ${invoice}` ? "finished" : `gave ${JSON.stringify(content)}`),
    (error) => (isMcpError(error) && error.delivery === "unknown" ? "unknown" : String(error))
  )

process.on("message", async (job: Job) =>
  process.send?.({ invoice: job.invoice, ending: await endingOf(job) } satisfies Report)
)
process.on("disconnect", () => process.exit())
process.send?.("ready")
