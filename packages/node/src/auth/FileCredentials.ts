/** Credentials in one file that only its owner can read, shared safely between processes. */

import * as Duration from "#compat/Duration"
import * as Effect from "#compat/Effect"
import * as KeyValueStore from "#compat/KeyValueStore"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import * as Result from "#compat/Result"
import * as Schema from "#compat/Schema"
import { CredentialLock, type OAuth } from "effect-mcp-client/auth"
import { Authorization } from "effect-mcp-client/McpError"
import { readFile } from "node:fs/promises"
import { homedir } from "node:os"
import { join, resolve } from "node:path"
import { reasonOf } from "#internal/protocol/values/text"
import { hasCode, lockFile } from "./fileLock.js"
import { replaceFile } from "./replaceFile.js"

export interface Options {
  /** By default, `effect-mcp-client/credentials.json` under `$XDG_CONFIG_HOME`, `%APPDATA%` or `~/.config`. */
  readonly file?: string | undefined
  /** How long after its holder's last sign of life a lock is taken over. Ten seconds by default, two at least. */
  readonly staleAfter?: Duration.Input | undefined
}

const Format = Schema.fromJsonString(
  Schema.Struct({ version: Schema.Literal(1), entries: Schema.Record(Schema.String, Schema.String) }),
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
  const io = <A, R>(step: Effect.Effect<A, unknown, R>) =>
    Effect.mapError(step, (cause) => ({ path: file, description: reasonOf(cause) }))

  const read: Effect.Effect<Entries, KeyValueStore.Fault> = Effect.gen(function* () {
    const text = yield* io(
      attempt(() => readFile(file, "utf8").catch((error) => (hasCode(error, "ENOENT") ? "" : Promise.reject(error))))
    )
    if (text.trim() === "") return {}
    const decoded = Schema.decodeQuietly(Format, text)
    if (Result.isSuccess(decoded)) return decoded.success.entries
    const description =
      "the file is damaged, or was written by a later version. It was left as it is: repair it or move it away"
    return yield* Effect.fail({ path: file, damaged: true, description })
  })

  const update = (change: (entries: Entries) => Entries) =>
    Effect.gen(function* () {
      yield* io(lockFile(file, stale))
      const text = Schema.encodeSync(Format)({ version: 1, entries: change(yield* read) })
      yield* io(Effect.uninterruptible(attempt(() => replaceFile(file, `${text}\n`))))
    }).pipe(Effect.scoped)

  return KeyValueStore.fromTexts({
    get: (key) => Effect.map(read, (entries) => Option.getOrUndefined(Record.get(entries, key))),
    set: (key, value) => update(Record.set(key, value)),
    remove: (key) => update(Record.remove(key)),
    clear: update(() => ({})),
    keys: Effect.map(read, Object.keys)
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
      Layer.succeed(KeyValueStore.Service, makeStore(file, stale)),
      Layer.succeed(CredentialLock.CredentialLock, { acquire })
    )
  })
