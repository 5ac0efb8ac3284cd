/** Credentials in one file that only its owner can read, shared safely between processes. */
import type { SystemError } from "@effect/platform/Error"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { CredentialLock, type OAuth } from "effect-mcp-client/auth"
import { Authorization } from "effect-mcp-client/McpError"
import { readFile } from "node:fs/promises"
import { homedir } from "node:os"
import { join, resolve } from "node:path"
import { reasonOf } from "#internal/protocol/values/text"
import { loadErrors, Store, textStore } from "#internal/runtime/platform"
import { hasCode, lockFile } from "./fileLock.js"
import { replaceFile } from "./replaceFile.js"

export interface Options {
  /** By default, `effect-mcp-client/credentials.json` under `$XDG_CONFIG_HOME`, `%APPDATA%` or `~/.config`. */
  readonly file?: string | undefined
  /** How long after its holder's last sign of life a lock is taken over. Ten seconds by default, two at least. */
  readonly staleAfter?: Duration.DurationInput | undefined
}

const Format = Schema.parseJson(
  Schema.Struct({ version: Schema.Literal(1), entries: Schema.Record({ key: Schema.String, value: Schema.String }) }),
  { space: 2 }
)

type Entries = Readonly<Record<string, string>>

/** A path from a configuration file has met no shell, so its `~` is still there. */
const locate = (file: string | undefined): string => {
  if (file) return resolve(file.replace(/^~(?=[\\/])/, homedir))
  const base = process.env["XDG_CONFIG_HOME"] || process.env["APPDATA"] || join(homedir(), ".config")
  return resolve(base, "effect-mcp-client", "credentials.json")
}

const attempt = <A>(run: () => Promise<A>) => Effect.tryPromise({ try: run, catch: (cause) => cause })

const makeStore = (file: string, stale: number) => {
  const fail = (method: string, reason: "InvalidData" | "Unknown", description: string) =>
    Effect.flatMap(
      loadErrors,
      ({ SystemError }) =>
        new SystemError({ module: "KeyValueStore", method, reason, pathOrDescriptor: file, description })
    )

  const io = <A, R>(method: string, step: Effect.Effect<A, unknown, R>) =>
    Effect.catchAll(step, (cause) => fail(method, "Unknown", reasonOf(cause)))

  const read: Effect.Effect<Entries, SystemError> = Effect.gen(function* () {
    const text = yield* io(
      "read",
      attempt(() => readFile(file, "utf8").catch((error) => (hasCode(error, "ENOENT") ? "" : Promise.reject(error))))
    )
    if (text.trim() === "") return {}
    // The parser's own message would quote the file.
    const { entries } = yield* Effect.catchAll(Schema.decode(Format)(text), () =>
      fail(
        "read",
        "InvalidData",
        "the file is damaged, or was written by a later version. It was left as it is: repair it or move it away"
      )
    )
    return entries
  })

  const update = (change: (entries: Entries) => Entries) =>
    Effect.gen(function* () {
      yield* io("write", lockFile(file, stale))
      const text = Schema.encodeSync(Format)({ version: 1, entries: change(yield* read) })
      yield* io("write", Effect.uninterruptible(attempt(() => replaceFile(file, `${text}\n`))))
    }).pipe(Effect.scoped)

  return textStore({
    get: (key) => Effect.map(read, Record.get(key)),
    set: (key, value) => update(Record.set(key, value)),
    remove: (key) => update(Record.remove(key)),
    clear: update(() => ({})),
    size: Effect.map(read, Record.size)
  })
}

/** The store and its lock. Nothing is created until there is something to lock or keep. */
export const layer = (options: Options = {}): Layer.Layer<OAuth.Storage> =>
  Layer.suspend(() => {
    const file = locate(options.file)
    const stale = Duration.toMillis(options.staleAfter ?? "10 seconds")
    const acquire = (name: string) =>
      Effect.mapError(
        lockFile(`${file}.${name}`, stale),
        (cause) => new Authorization({ message: `Could not lock ${file}: ${reasonOf(cause)}`, delivery: "not-run" })
      )
    return Layer.merge(
      Layer.succeed(Store, makeStore(file, stale)),
      Layer.succeed(CredentialLock.CredentialLock, { acquire })
    )
  })
