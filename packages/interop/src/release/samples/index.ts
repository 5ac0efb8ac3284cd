/** Has the build of a checkout write a sample of everything that users keep between runs. */
import { Effect } from "effect"
import { buildOf } from "../build.js"
import { clockAfter } from "../world/clock.js"
import { writeCatalogs, writeCommandPins } from "./catalog.js"
import { writeAccounts, writeCredentials } from "./credentials.js"
import { writeCursor, writeSession, writeTask } from "./handles.js"
import { writeJournal } from "./journal.js"

const writers = [writeCredentials, writeAccounts, writeSession, writeTask, writeCursor, writeJournal, writeCatalogs]

export const writeSamples = async (checkout: string, folder: string): Promise<void> => {
  const build = await buildOf(checkout)
  const steps = [...writers.map((write) => write(build, folder)), writeCommandPins(checkout, folder)]
  await Effect.runPromise(Effect.all(steps).pipe(Effect.timeout("1 minute"), Effect.provide(clockAfter(0))))
}
