export * as McpToolkit from "./McpToolkit.js"
export { isLargeInteger } from "#internal/protocol/values/largeIntegers"
