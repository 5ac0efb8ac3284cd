export * as NodeWire from "./NodeWire.js"
export * as VsockDialer from "./VsockDialer.js"
