/** Reads what a person points the command at. */
import type { PlatformError } from "@effect/platform/Error"
import * as Effect from "effect/Effect"
import { buffer } from "node:stream/consumers"
import * as Files from "#node/config/files"
import { asUsage, type Failure, usage } from "../failures/failure.js"

export { withHome } from "#node/config/files"

export const reasonOf = (error: PlatformError): string =>
  Files.knownReason(error.cause) ?? error.description ?? error.message

export const readBytes = (path: string): Effect.Effect<Uint8Array, Failure> =>
  Effect.mapError(Files.readBytes(path), asUsage)

export const readText = (path: string): Effect.Effect<string, Failure> => Effect.mapError(Files.readText(path), asUsage)

export const readStdin: Effect.Effect<string, Failure> = Effect.tryPromise({
  try: () => buffer(process.stdin),
  catch: (cause) => usage(`Cannot read standard input: ${String(cause)}`)
}).pipe(Effect.flatMap((bytes) => Effect.mapError(Files.decode(bytes, "Standard input"), asUsage)))
