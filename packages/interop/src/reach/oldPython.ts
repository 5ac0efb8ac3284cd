/** Python servers that choke on `server/discover` connect with default options, and their complaint stays unseen. */
import assert from "node:assert/strict"
import { join } from "node:path"
import { connect } from "effect-mcp-client/promise"
import { condaBin } from "../conda.js"

const server = `
import sys
from mcp.server.fastmcp import FastMCP
server = FastMCP("old")
@server.tool()
def add(a: int, b: int) -> int:
    print("adding", file=sys.stderr)
    return a + b
print("Visit this address to sign in", file=sys.stderr)
server.run()
`

// The first dies of the request, with a traceback. The second logs a warning through rich, and carries on.
for (const version of ["1.9.3", "1.12.4"]) {
  const bin = await condaBin([`mcp=${version}`, "pydantic<2.12", "starlette<1", "rich"])
  const lines: Array<string> = []
  const client = await connect({
    command: join(bin, "python"),
    args: ["-c", server],
    onStderr: (line) => lines.push(line)
  })
  const result = await client.callTool("add", { a: 2, b: 3 }).finally(() => client.close())
  assert.deepEqual(result.content, [{ type: "text", text: "5" }])
  assert.ok(lines.includes("Visit this address to sign in") && lines.includes("adding"), lines.join("\n"))
  assert.doesNotMatch(lines.join("\n"), /discover|validat|Traceback|Request\.|errors\.pydantic|input_|^\s+[|+]/m)
  console.log(`mcp ${version}: the tool ran, and ${lines.length} lines were shown, none about the probe`)
}
