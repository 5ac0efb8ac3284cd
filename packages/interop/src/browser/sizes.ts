// `npm run size`: the figures of docs/performance.md.
import { sizeOf } from "./size.js"

const programs = {
  "effect-mcp-client/web": `export * from "effect-mcp-client/web"`,
  "@modelcontextprotocol/client": `export { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client"`
}

for (const [name, program] of Object.entries(programs)) {
  const { all, first } = await sizeOf(program)
  console.log(`${name}: ${Math.round(first / 1_000)} kB at first, ${Math.round(all / 1_000)} kB in all`)
}
