export * as NodeBridge from "./NodeBridge.js"
export * as NodeMcpClient from "./NodeMcpClient.js"
export * as NodeWire from "./NodeWire.js"
export * as VsockDialer from "./VsockDialer.js"
