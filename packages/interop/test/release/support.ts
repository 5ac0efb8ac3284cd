import { Effect, Layer } from "effect"
import { TestServer } from "effect-mcp-client/testing"
import { cpSync } from "node:fs"
import { join } from "node:path"
import { recorded, records } from "../../src/release/releases.js"
import { clockAfter } from "../../src/release/world/clock.js"
import { scratch } from "../../src/release/world/servers.js"

/** By default it is two minutes after the recording, so every process of that time counts as dead. */
export const run = (world, body, after = "2 minutes") =>
  Effect.runPromise(Effect.provide(Effect.scoped(Effect.gen(body)), Layer.provideMerge(world, clockAfter(after))))

export const parsed = (commit, sample) => JSON.parse(recorded(commit, sample))

/** Gives the path of a copy, since opening a sample may change it. */
export const copyOf = (commit, sample) =>
  Effect.tap(
    Effect.map(scratch, (folder) => join(folder, sample)),
    (copy) => cpSync(join(records, commit, sample), copy, { recursive: true })
  )

export const requests = Effect.flatMap(TestServer.TestServer, (server) => server.requests)

/** The parameters of each request for `method` so far. */
export const sent = (method) =>
  Effect.map(requests, (all) => all.filter((one) => one.method === method).map(({ message }) => message.params))
