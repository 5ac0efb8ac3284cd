import { sdkClient, sdkTransport } from "effect-mcp-client/adapters"
import { connect } from "effect-mcp-client/promise"

export const client = sdkClient(await connect("http://localhost:3001/mcp"))
const { tools } = await client.listTools()
const { content } = await client.callTool({ name: "echo", arguments: { message: "hi" } })
await client.close()

// It sends nothing, but starting it loads the bridge.
export const transport = sdkTransport("http://localhost:3001/mcp")
await transport.start()
await transport.close()

console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), content }))
