export * as TestServer from "./TestServer.js"
export { isLargeInteger } from "#internal/protocol/values/largeIntegers"
