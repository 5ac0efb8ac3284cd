/** The protocol's data as types. Members and content types that are not listed here pass through at run time. */
export type * from "./internal/protocol/types.js"
export { isLargeInteger } from "./internal/protocol/values/largeIntegers.js"
