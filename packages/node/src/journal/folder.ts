/** One file for each entry, so that a call touches nothing but its own, however many there are. */
import * as Effect from "#compat/Effect"
import * as Stored from "#compat/Stored"
import type { CallJournal, Options } from "effect-mcp-client/CallJournal"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { link, mkdir, open, opendir, readFile, rename, rm, stat, unlink, writeFile } from "node:fs/promises"
import { dirname, join, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { isUncontested, itemPrefix, keptIn, retentionOf, times } from "#internal/journal/storage"
import { swapUnderLock } from "#internal/journal/swapUnderLock"
import { invalidOption } from "#internal/protocol/errors"
import { reasonOf } from "#internal/protocol/values/text"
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
const create = async (file: string, text: string, beforeLink: () => Promise<void>): Promise<boolean> => {
  const draft = `${file}.${crypto.randomUUID()}.tmp`
  try {
    await writeFile(draft, text, { mode: 0o600, flag: "wx", flush: true })
    await beforeLink()
    await link(draft, file)
    return true
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false
    throw error
  } finally {
    await rm(draft, { force: true })
  }
}

const unlessMissing = (error: unknown): undefined => {
  if (!hasCode(error, "ENOENT")) throw error
}

/**
 * The records' names, read a batch at a time so that a large folder holds up no call. Drafts and locks that killed
 * processes left long ago are removed on the way.
 */
const namesIn = async (folder: string, prefix: string): Promise<Array<string>> => {
  const names: Array<string> = []
  for await (const { name } of await opendir(folder, { bufferSize: 1024 })) {
    if (!name.startsWith(prefix)) continue
    if (name.endsWith(".json")) names.push(name.slice(0, -".json".length))
    else if (/\.(tmp|lock)$/.test(name)) {
      const found = await stat(join(folder, name)).catch(() => undefined)
      if (found && Date.now() - found.mtimeMs > times.sweep)
        await rm(join(folder, name), { recursive: true, force: true })
    }
  }
  return names
}

/** Nothing is flushed: an item's text is never read, and a power cut ends every life. */
const put = async (file: string, text: string, isRead: boolean): Promise<void> => {
  const draft = isRead ? `${file}.${crypto.randomUUID()}.tmp` : file
  const write = () => writeFile(draft, text, { mode: 0o600 })
  await write().catch(async (error) => {
    unlessMissing(error)
    await mkdir(dirname(file), { mode: 0o700 }).catch((error) => hasCode(error, "EEXIST") || Promise.reject(error))
    await write()
  })
  if (isRead) await rename(draft, file)
}

const journalIn = (folder: string, retention: number): CallJournal => {
  // The index and the records of life are apart, so that listing them does not read past every finished entry.
  const apart = join(folder, "open")
  const fileOf = (name: string) => join(isUncontested(name) ? apart : folder, `${name}.json`)
  const get = (name: string) =>
    Effect.map(
      io(() => readFile(fileOf(name), "utf8").catch(unlessMissing)),
      Stored.of
    )
  const replace = swapUnderLock({
    get,
    set: (name, text) => io(() => replaceFile(fileOf(name), text)),
    remove: (name) => io(() => rm(fileOf(name))),
    lock: (name) => lockFile(fileOf(name), 1.5 * times.lock)
  })

  let [items, flushedItems] = [0, 0]
  /** An item's name must survive any power cut that its entry does. */
  const flushItems = async () => {
    const count = items
    if (flushedItems === count) return
    await flush(apart).catch(unlessMissing)
    flushedItems = Math.max(flushedItems, count)
  }
  const putApart = async (name: string, next: string | undefined) => {
    const isItem = name.startsWith(itemPrefix)
    await (next === undefined ? unlink(fileOf(name)).catch(unlessMissing) : put(fileOf(name), next, !isItem))
    if (isItem && next !== undefined) items++
    return true
  }

  return {
    retention,
    get,
    swap: (name, was, next) =>
      isUncontested(name)
        ? io(() => putApart(name, next))
        : Effect.tap(
            was === undefined && next !== undefined
              ? io(() => create(fileOf(name), next, flushItems))
              : Effect.andThen(io(flushItems), replace(name, was, next)),
            (swapped) => (swapped ? io(() => flush(folder)) : Effect.void)
          ),
    keys: (prefix) =>
      io(() =>
        isUncontested(prefix)
          ? namesIn(apart, prefix).catch((error) => unlessMissing(error) ?? [])
          : namesIn(folder, prefix)
      )
  }
}

/** Node has four threads for files. With a long queue for them, a write on a busy disk would outlast its lock. */
const stepsAtOnce = 16

/** What the journals on one folder have in common, for as long as any of them is in use. */
const stores = new Map<string, WeakRef<object>>()
const forgotten = new FinalizationRegistry((folder: string) => stores.get(folder)?.deref() ?? stores.delete(folder))

const storeAt = (folder: string): object => {
  const known = stores.get(folder)?.deref()
  if (known) return known
  const store = {}
  stores.set(folder, new WeakRef(store))
  forgotten.register(store, folder)
  return store
}

export const inFolder = (path: string | URL, options: Options): Effect.Effect<CallJournal, InvalidOption> =>
  Effect.gen(function* () {
    const retention = yield* Effect.fromResult(retentionOf(options))
    if (String(path).trim() === "") return yield* invalidOption("journal must be the path of a folder.")
    return yield* Effect.tryPromise({
      try: async () => {
        const folder = resolve(path instanceof URL ? fileURLToPath(path) : withHome(path))
        await mkdir(folder, { recursive: true, mode: 0o700 })
        return keptIn({ store: storeAt(folder), stepsAtOnce }, journalIn(folder, retention))
      },
      catch: (cause) =>
        invalidOption(`The journal cannot be kept in ${path}: ${knownReason(cause) ?? reasonOf(cause)}.`)
    })
  })
