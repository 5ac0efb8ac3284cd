/** The client for Effect 4 applications. It runs the Promise facade and holds no protocol logic. */
export * as McpClient from "./McpClient.js"
export type * as Protocol from "effect-mcp-client/Protocol"
