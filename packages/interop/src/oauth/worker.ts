// One process of several that share a credential file. Arguments: the server, the file, and what to do if asked to
// sign in. It connects, prints "ready", and for each line "<concurrency>" on its input makes that many calls at once.
import { connect } from "effect-mcp-client/promise"
import { createInterface } from "node:readline"
import { approve } from "./person.js"

const [url = "", file, whenAsked] = process.argv.slice(2)

const open = async (page: URL) => {
  console.log("asked")
  if (whenAsked === "approve") await approve(page)
  if (whenAsked === "refuse") throw new Error("This process should not have to sign in")
}

const client = await connect(url, { oauth: { file, open } })
console.log("ready")
for await (const line of createInterface(process.stdin)) {
  const calls = Array.from({ length: Number(line) }, (_, index) => client.callTool("add", { a: index, b: 1 }))
  console.log(`answered ${(await Promise.all(calls)).filter(({ isError }) => !isError).length}`)
}
await client.close()
