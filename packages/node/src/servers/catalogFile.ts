/** A catalog in one file, shared safely between processes. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Semaphore from "#compat/Semaphore"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { readFile } from "node:fs/promises"
import { writeJson } from "#internal/protocol/values/json"
import { isObject, objectOr, parseJson } from "#internal/protocol/messages"
import { type Catalog, damaged, isSaved, patiently, type Saved } from "#hosts/servers/catalog/catalog"

const isServers = (value: unknown): value is Readonly<Record<string, Saved>> =>
  isObject(value) && Object.values(value).every(isSaved)

/** A run that only reads the catalog does not load the lock. */
const writing = Effect.promise(() => Promise.all([import("../auth/fileLock.js"), import("../auth/replaceFile.js")]))

const staleLock = 10_000

interface Update {
  readonly key: string
  readonly change: (saved: Saved | undefined) => Saved
  result?: Saved
}

export const inFile = (file: string): Catalog => {
  const waiting = new Set<Update>()
  const writer = Semaphore.makeUnsafe(1)
  let restUntil = 0

  const io = <A>(verb: string, run: () => Promise<A>) =>
    patiently(`${verb} the catalog ${file}`, Effect.tryPromise({ try: run, catch: (cause) => cause }))

  /** Only a file that is not there is a new catalog. An empty one may be what is left of the pins. */
  const read: Effect.Effect<Readonly<Record<string, Saved>>, InvalidOption> = Effect.gen(function* () {
    const bytes = yield* io("read", () =>
      readFile(file).catch((error) => (objectOr(error).code === "ENOENT" ? undefined : Promise.reject(error)))
    )
    if (bytes === undefined) return {}
    const { servers, version } = objectOr(parseJson(new TextDecoder().decode(bytes)))
    return version === 1 && isServers(servers) ? servers : yield* damaged(`The catalog ${file}`)
  })

  /** Writes all that is waiting. It rests in proportion to its last run, or many servers would cost their square. */
  const flush = Effect.gen(function* () {
    const [{ lockFile }, { replaceFile }] = yield* writing
    const rest = restUntil - (yield* Clock.currentTimeMillis)
    if (rest > 0) yield* Effect.sleep(Math.min(rest, 2_000))
    yield* patiently(`lock the catalog ${file}`, lockFile(file, staleLock))
    const startedAt = yield* Clock.currentTimeMillis
    const before = yield* read
    const servers = { ...before }
    const done = [...waiting].map(
      (update) => [update, (servers[update.key] = update.change(servers[update.key]))] as const
    )
    if (done.some(([{ key }, saved]) => saved !== before[key])) {
      const text = `${writeJson({ version: 1, servers }, undefined, 2)}\n`
      yield* Effect.uninterruptible(io("write", () => replaceFile(file, text)))
      const now = yield* Clock.currentTimeMillis
      restUntil = now + 4 * (now - startedAt)
    }
    for (const [update, saved] of done) {
      update.result = saved
      waiting.delete(update)
    }
  }).pipe(Effect.scoped)

  const resultOf = (update: Update): Effect.Effect<Saved, InvalidOption> =>
    Effect.suspend(() => (update.result ? Effect.succeed(update.result) : Effect.andThen(flush, resultOf(update))))

  return {
    read: (keys) => Effect.map(read, (servers) => keys.map((key) => servers[key])),
    named: (name) => Effect.map(read, (servers) => Object.values(servers).filter(({ server }) => server === name)),
    update: (key, change) =>
      Effect.suspend(() => {
        const update: Update = { key, change }
        waiting.add(update)
        return Effect.ensuring(
          writer.withPermits(1)(resultOf(update)),
          Effect.sync(() => waiting.delete(update))
        )
      })
  }
}
