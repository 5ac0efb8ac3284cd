/** Reads what a person points the command at. */
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { homedir } from "node:os"
import { buffer } from "node:stream/consumers"
import { type Failure, usage } from "../failures/failure.js"

/** A path from a host's configuration, or after `--flag=`, has met no shell. */
export const withHome = (path: string): string => path.replace(/^~(?=[\\/]|$)/, homedir)

const reasons: Readonly<Record<string, string>> = {
  NotFound: "there is no such file",
  AlreadyExists: "a file is where a folder should be",
  PermissionDenied: "permission denied",
  BadResource: "a folder is where a file should be, or a file where a folder should be"
}

export const reasonOf = (error: PlatformError): string =>
  (error._tag === "SystemError" ? reasons[error.reason] : undefined) ?? error.description ?? error.message

const decode = (bytes: Uint8Array, source: string): Effect.Effect<string, Failure> =>
  Effect.try({
    try: () => new TextDecoder("utf-8", { fatal: true }).decode(bytes),
    catch: () => usage(`${source} is not UTF-8 text. Save it as UTF-8.`)
  })

export const readBytes = (path: string): Effect.Effect<Uint8Array, Failure, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.readFile(withHome(path))).pipe(
    Effect.mapError((error) => usage(`Cannot read ${path}: ${reasonOf(error)}.`))
  )

export const readText = (path: string): Effect.Effect<string, Failure, FileSystem> =>
  Effect.flatMap(readBytes(path), (bytes) => decode(bytes, path))

export const readStdin: Effect.Effect<string, Failure> = Effect.tryPromise({
  try: () => buffer(process.stdin),
  catch: (cause) => usage(`Cannot read standard input: ${String(cause)}`)
}).pipe(Effect.flatMap((bytes) => decode(bytes, "Standard input")))
