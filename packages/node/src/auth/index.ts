export * as FileCredentials from "./FileCredentials.js"
export * as LoopbackBrowser from "./LoopbackBrowser.js"
export * as NodeOAuth from "./NodeOAuth.js"
