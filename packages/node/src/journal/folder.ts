/** One file for each entry, so that a call touches nothing but its own, however many there are. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { CallJournal, Options } from "effect-mcp-client/CallJournal"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { link, mkdir, open, readdir, readFile, rm, stat, writeFile } from "node:fs/promises"
import { join, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { retentionOf, times } from "#internal/journal/storage"
import { swapUnderLock } from "#internal/journal/swapUnderLock"
import { invalidOption } from "#internal/protocol/errors"
import { reasonOf } from "#internal/protocol/text"
import { hasCode, lockFile } from "../auth/fileLock.js"
import { replaceFile } from "../auth/replaceFile.js"
import { knownReason, withHome } from "../config/files.js"

const io = <A>(use: () => Promise<A>): Effect.Effect<A, unknown> =>
  Effect.tryPromise({ try: use, catch: (cause) => cause })

/** A new name survives a power cut only once its folder is flushed. Windows cannot open a folder. */
const flush = async (folder: string): Promise<void> => {
  if (process.platform === "win32") return
  const handle = await open(folder, "r")
  await handle.sync().finally(() => handle.close())
}

/** A link fails where the name is taken, so the step that lets a call be sent depends on no lock. */
const create = async (file: string, text: string): Promise<boolean> => {
  const draft = `${file}.${crypto.randomUUID()}.tmp`
  try {
    await writeFile(draft, text, { mode: 0o600, flag: "wx", flush: true })
    await link(draft, file)
    return true
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false
    throw error
  } finally {
    await rm(draft, { force: true })
  }
}

/** The entries' names. Drafts and locks that killed processes left long ago are removed on the way. */
const namesIn = async (folder: string, prefix: string): Promise<Array<string>> => {
  const files = (await readdir(folder)).filter((file) => file.startsWith(prefix))
  for (const file of files.filter((file) => /\.(tmp|lock)$/.test(file))) {
    const found = await stat(join(folder, file)).catch(() => undefined)
    if (found && Date.now() - found.mtimeMs > times.sweep)
      await rm(join(folder, file), { recursive: true, force: true })
  }
  return files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -".json".length))
}

const journalIn = (folder: string, retention: number): CallJournal => {
  const fileOf = (name: string) => join(folder, `${name}.json`)
  const get = (name: string) =>
    Effect.catchIf(
      Effect.asSome(io(() => readFile(fileOf(name), "utf8"))),
      (error) => hasCode(error, "ENOENT"),
      () => Effect.succeed(Option.none())
    )
  const replace = swapUnderLock({
    get,
    set: (name, text) => io(() => replaceFile(fileOf(name), text)),
    remove: (name) => io(() => rm(fileOf(name))),
    lock: (name) => lockFile(fileOf(name), 1.5 * times.lock)
  })
  return {
    retention,
    get,
    swap: (name, was, next) =>
      Effect.tap(
        was === undefined && next !== undefined ? io(() => create(fileOf(name), next)) : replace(name, was, next),
        (swapped) => (swapped ? io(() => flush(folder)) : Effect.void)
      ),
    keys: (prefix) => io(() => namesIn(folder, prefix))
  }
}

export const inFolder = (path: string | URL, options: Options): Effect.Effect<CallJournal, InvalidOption> =>
  Effect.gen(function* () {
    const retention = yield* retentionOf(options)
    if (String(path).trim() === "") return yield* invalidOption("journal must be the path of a folder.")
    return yield* Effect.tryPromise({
      try: async () => {
        const folder = resolve(path instanceof URL ? fileURLToPath(path) : withHome(path))
        await mkdir(folder, { recursive: true, mode: 0o700 })
        return journalIn(folder, retention)
      },
      catch: (cause) =>
        invalidOption(`The journal cannot be kept in ${path}: ${knownReason(cause) ?? reasonOf(cause)}.`)
    })
  })
