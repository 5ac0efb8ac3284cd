import { Context, Effect, expect, it, KeyValueStore, Layer, Option, Stored } from "#test/effect"
import { CredentialLock } from "effect-mcp-client/auth"
import { FileCredentials } from "effect-mcp-client/auth/node"
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync
} from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { inspect } from "node:util"
import { afterEach, vi } from "vitest"

const folder = Effect.acquireRelease(
  Effect.sync(() => mkdtempSync(join(tmpdir(), "credentials-"))),
  (path) => Effect.sync(() => rmSync(path, { recursive: true }))
)

const open = (file: string | undefined) =>
  Effect.map(Layer.build(FileCredentials.layer({ file })), (context) => ({
    store: Context.get(context, KeyValueStore.Service),
    lock: Context.get(context, CredentialLock.CredentialLock)
  }))

afterEach(() => void vi.unstubAllEnvs())

it.scopedLive("is created on the first write, for its owner alone, in the configuration folder", () =>
  Effect.gen(function* () {
    const base = yield* folder
    vi.stubEnv("XDG_CONFIG_HOME", base)
    const { store } = yield* open(undefined)
    expect([yield* store.get("a"), readdirSync(base)]).toEqual([Stored.of(undefined), []])
    yield* store.set("a", "1")
    const own = join(base, "effect-mcp-client")
    expect(readdirSync(own)).toEqual(["credentials.json"])
    expect([statSync(own).mode & 0o777, statSync(join(own, "credentials.json")).mode & 0o777]).toEqual([0o700, 0o600])
  })
)

it.scopedLive("has one form, whichever Effect writes it", () =>
  Effect.gen(function* () {
    const file = join(yield* folder, "c.json")
    writeFileSync(file, '{"entries":{"b":"é"},"version":1}')
    yield* (yield* open(file)).store.set("a", '{"x":1}')
    expect(readFileSync(file, "utf8")).toBe(
      `${JSON.stringify({ version: 1, entries: { b: "é", a: '{"x":1}' } }, undefined, 2)}\n`
    )
  })
)

it.scopedLive("writes through a symbolic link", () =>
  Effect.gen(function* () {
    const base = yield* folder
    const [file, link] = [join(base, "c.json"), join(base, "link.json")]
    writeFileSync(file, "")
    symlinkSync(file, link)
    yield* (yield* open(link)).store.set("a", "1")
    expect(yield* (yield* open(file)).store.get("a")).toEqual(Stored.of("1"))
  })
)

it.scopedLive("takes over an empty file, and loses none of many concurrent writes", () =>
  Effect.gen(function* () {
    const file = join(yield* folder, "c.json")
    writeFileSync(file, "", { mode: 0o644 })
    const keys = Array.from({ length: 12 }, (_, index) => `key${index}`)
    yield* Effect.forEach(keys, (key) => Effect.flatMap(open(file), ({ store }) => store.set(key, key)), {
      concurrency: "unbounded"
    })
    expect([yield* (yield* open(file)).store.size, statSync(file).mode & 0o777]).toEqual([12, 0o600])
  })
)

it.scopedLive.each(['{"version":1,"entries":{"a":"MARKER', '{"version":2,"entries":{"a":"MARKER"}}', '["MARKER"]'])(
  "reports and keeps the file %s",
  (text) =>
    Effect.gen(function* () {
      const file = join(yield* folder, "c.json")
      writeFileSync(file, text)
      const { store } = yield* open(file)
      for (const use of [store.get("a"), store.set("a", "1"), store.remove("a"), store.clear]) {
        const error = yield* Effect.flip(Effect.asVoid(use))
        expect(error.message).toContain(`(${file}): the file is damaged`)
        expect(inspect(error)).not.toContain("MARKER")
      }
      expect(readFileSync(file, "utf8")).toBe(text)
    })
)

it.scopedLive("lets one in at a time when many find a dead holder's lock together", () =>
  Effect.gen(function* () {
    const file = join(yield* folder, "c.json")
    const { lock } = yield* open(file)
    mkdirSync(`${file}.a.lock`)
    utimesSync(`${file}.a.lock`, 1, 1)
    let inside = 0
    const enter = lock.acquire("a").pipe(
      Effect.map(() => ++inside),
      Effect.tap(Effect.sleep(10)),
      Effect.tap(Effect.sync(() => inside--)),
      Effect.scoped
    )
    expect(yield* Effect.all(Array(8).fill(enter), { concurrency: "unbounded" })).toEqual(Array(8).fill(1))
  })
)

it.scopedLive("a wait for the lock can be interrupted, and a lock that cannot be made says why", () =>
  Effect.gen(function* () {
    const file = join(yield* folder, "c.json")
    const { lock } = yield* open(file)
    yield* lock.acquire("a")
    expect(yield* Effect.timeoutOption(lock.acquire("a"), 30)).toEqual(Option.none())
    writeFileSync(file, "")
    const blocked = yield* open(join(file, "below.json"))
    expect((yield* Effect.flip(blocked.lock.acquire("a"))).message).toContain("Could not lock")
  })
)
