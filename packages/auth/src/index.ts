export * as CredentialLock from "./CredentialLock.js"
export * as OAuth from "./OAuth.js"
export * as UserAgent from "./UserAgent.js"
