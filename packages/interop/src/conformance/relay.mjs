// The "client" that the suite starts, for all its scenarios at once. It hands the scenario to run.ts, which runs the
// driver when a core is free and notes its exit status, and it lasts until that is done.
import { connect } from "node:net"

const [port, url] = process.argv.slice(2)
const env = Object.entries(process.env).filter(([name]) => name.startsWith("MCP_CONFORMANCE_"))

connect(Number(port), "127.0.0.1")
  .resume()
  .write(`${JSON.stringify({ url, env: Object.fromEntries(env) })}\n`)
