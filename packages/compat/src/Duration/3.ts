export * from "effect/Duration"
export { decodeUnknown as fromInput, type DurationInput as Input } from "effect/Duration"
