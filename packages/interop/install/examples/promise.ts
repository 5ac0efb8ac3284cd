import { connect } from "effect-mcp-client/promise"

const client = await connect("http://localhost:3001/mcp", {
  headers: { "X-Example": "yes" },
  timeout: 60_000,
  auth: { token: () => "token", refresh: async () => {} },
  signer: { sign: ({ method }) => ({ "X-Signed": method }) },
  onNotification: ({ method }) => console.error(method),
  onElicit: () => ({ action: "decline" }),
  onSample: async () => ({ model: "none", role: "assistant", content: { type: "text", text: "" } })
})
const tools = await client.listTools()
const result = await client.callTool(
  "echo",
  { message: "hi" },
  { signal: new AbortController().signal, timeout: 60_000, onProgress: ({ progress }) => console.error(progress) }
)
await client.close()
await client.close()

console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), content: result.content }))

export const inferred = () => ({ ...client, connect: (...args: Parameters<typeof connect>) => args[1] })
