/** The client for Effect 4 applications. It runs the Promise facade and holds no protocol logic. */
export * as McpClient from "./McpClient.js"
export * as McpServers from "./McpServers.js"
export * as McpToolkit from "./McpToolkit.js"
export * as McpWebhook from "./McpWebhook.js"
export type * as Protocol from "effect-mcp-client/Protocol"
export { isLargeInteger } from "#internal/protocol/values/largeIntegers"
