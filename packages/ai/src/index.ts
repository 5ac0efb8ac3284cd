export * as McpToolkit from "./McpToolkit.js"
