import { NodeMcpClient } from "effect-mcp-client/node"
import { node } from "#promise/node/platform"
import type { Platform } from "./Platform.js"

/** Unlike the Promise API's, a local server's words go to the application's Logger. */
export const platform: Platform = { ...node, local: NodeMcpClient.make }
