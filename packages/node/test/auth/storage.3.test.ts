import * as KeyValueStore from "@effect/platform/KeyValueStore"
import { describe, Effect, expect, it, Layer, Schema } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { FileCredentials } from "effect-mcp-client/auth/node"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll } from "vitest"

const folder = mkdtempSync(join(tmpdir(), "storage-"))
afterAll(() => rmSync(folder, { recursive: true }))

const textInMemory = Layer.provide(
  Layer.effect(
    KeyValueStore.KeyValueStore,
    Effect.map(KeyValueStore.KeyValueStore, ({ clear, get, remove, set, size }) =>
      KeyValueStore.makeStringOnly({ clear, get, remove, set, size })
    )
  ),
  KeyValueStore.layerMemory
)

/** What each member of a store gives, in turn. */
const exercise = Effect.flatMap(KeyValueStore.KeyValueStore, (store) => {
  const dates = store.forSchema(Schema.Date)
  const prefixed = KeyValueStore.prefix(store, "pre-")
  const writes = [
    store.set("text", "not base 64!"),
    store.set("word", "abcd"),
    store.set("bytes", Uint8Array.of(0, 255)),
    dates.set("date", new Date(0)),
    prefixed.set("fix", "prefixed")
  ]
  const reads = ["text", "word", "bytes", "date", "pre-fix", "none"].flatMap((key) => [
    store.has(key),
    store.get(key),
    store.getUint8Array(key),
    Effect.merge(Effect.mapError(dates.get(key), ({ _tag }) => _tag))
  ])
  const changes = [
    ...["text", "none"].map((key) => store.modify(key, (text) => text.toUpperCase())),
    ...["bytes", "none"].map((key) => store.modifyUint8Array(key, (bytes) => bytes.slice(1))),
    ...["date", "none"].map((key) => dates.modify(key, (date) => new Date(date.getTime() + 1))),
    Effect.asVoid(store.remove("word"))
  ]
  const counts = [store.size, store.isEmpty, dates.size, dates.isEmpty]
  const brands = Effect.succeed([store[KeyValueStore.TypeId], dates[KeyValueStore.SchemaStoreTypeId]])
  return Effect.all([
    brands,
    ...writes.map(Effect.asVoid),
    ...reads,
    ...changes,
    ...reads,
    ...counts,
    store.clear,
    ...counts
  ])
})

describe.each([
  ["OAuth.layerMemoryStorage", OAuth.layerMemoryStorage, KeyValueStore.layerMemory],
  ["FileCredentials.layer", FileCredentials.layer({ file: join(folder, "credentials.json") }), textInMemory]
])("%s", (_, layer, platforms) => {
  it.live("behaves as the store of @effect/platform does", () =>
    Effect.gen(function* () {
      expect(yield* Effect.provide(exercise, layer)).toEqual(yield* Effect.provide(exercise, platforms))
    })
  )
})
