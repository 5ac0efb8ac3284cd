/** Opens a journal that is there already, and leaves any other folder as it is. */
import * as Effect from "effect/Effect"
import { opendir, stat } from "node:fs/promises"
import { Records } from "#internal/journal/Records"
import { reasonOf } from "#internal/protocol/values/text"
import { knownReason } from "#node/config/files"
import { inFolder } from "#node/journal/folder"
import { asUsage, type Failure, usage } from "../failures/failure.js"
import { withHome } from "../input/files.js"

const record = /^((call|launch)-[\da-f-]{64,}|index|sweep)\.json$|^open$/

/** One that has had no keyed call is empty. */
const isJournal = async (folder: string): Promise<boolean> => {
  let isEmpty = true
  for await (const { name } of await opendir(folder)) {
    if (record.test(name)) return true
    isEmpty = false
  }
  return isEmpty
}

export interface Opened {
  readonly records: Records
  /** A record is private to the user who wrote it, so the journal's own workers could not read another's. */
  readonly isOurs: boolean
}

export const open = (path: string, retention: number | undefined): Effect.Effect<Opened, Failure> =>
  Effect.gen(function* () {
    const folder = withHome(path)
    const [fits, { uid }] = yield* Effect.tryPromise({
      try: () => Promise.all([isJournal(folder), stat(folder)]),
      catch: (cause) => usage(`Cannot open the folder ${path}: ${knownReason(cause) ?? reasonOf(cause)}.`)
    })
    if (!fits) return yield* usage(`${path} is not a journal: it has other files, and none of a journal's.`)
    const service = yield* Effect.mapError(inFolder(path, { retention }), asUsage)
    return { records: new Records(service), isOurs: uid === (process.getuid?.() ?? uid) }
  })
