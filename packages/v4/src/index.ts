/** The root's modules and `/auth`, built for Effect 4. Here `McpClient` and `McpServers` bring their own wire. */
export * from "effect-mcp-client"
export * from "effect-mcp-client/auth"
export * as McpClient from "./McpClient.js"
export * as McpServers from "./McpServers.js"
export * as McpToolkit from "./McpToolkit.js"
export type { Subscribable } from "#compat/Subscribable"
