/** What `#v4/platform` gives. The package's export conditions choose between `node.ts` and `web.ts`. */
import type { NodeMcpClient } from "effect-mcp-client/node"
import type { Connecting, Platform as Shared } from "#promise/Platform"

export interface Platform extends Omit<Shared, "local"> {
  local(options: NodeMcpClient.Command): Connecting
}
