// The program behind `officialStdio`. Its argument is the era.
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio"
import { initialState, makeShowcase } from "./showcase.js"

const state = initialState()

if (process.argv[2] === "stateless") serveStdio(() => makeShowcase(state), { legacy: "reject" })
else await makeShowcase(state).connect(new StdioServerTransport())
