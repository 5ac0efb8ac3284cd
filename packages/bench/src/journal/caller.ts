/** Makes all its keyed calls at once, through ten clients on one folder, and tells its parent of each that fails. */
import { connect } from "effect-mcp-client/promise"

const [url = "", journal, calls, ca] = process.argv.slice(2)
// The last call's intent waits for all the others to be flushed.
const options = { journal, listen: false, tls: { ca }, timeout: 1_800_000 }
const clients = await Promise.all(Array.from({ length: 10 }, () => connect(url, options)))
await Promise.all(
  Array.from({ length: Number(calls) }, (_, n) =>
    clients[n % clients.length]?.callTool("pay", {}, { key: `k-${n}` }).catch((error) => process.send?.(String(error)))
  )
)
await Promise.all(clients.map((client) => client.close()))
process.disconnect()
