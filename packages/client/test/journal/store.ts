import { Effect, TestClock } from "#test/effect"
import { CallJournal } from "effect-mcp-client"
import { journalStore } from "../support.js"

/** A store that lists, and notes each step as "set call-…". Each one over the same `entries` stands for a process. */
export const watchedStore = (entries = new Map(), before = (_step, _name, _text) => Effect.void) => {
  const plain = { ...journalStore(entries), keys: (prefix) => Effect.sync(() => named(entries, prefix)) }
  const steps = []
  const watched = (step) => (name, text) =>
    Effect.suspend(
      () => (steps.push(`${step} ${name}`), Effect.andThen(before(step, name, text), plain[step](name, text)))
    )
  return {
    entries,
    steps,
    ...Object.fromEntries(["get", "set", "remove", "lock", "keys"].map((step) => [step, watched(step)]))
  }
}

export const named = (entries, prefix) => [...entries.keys()].filter((name) => name.startsWith(prefix))

/** The steps with their names cut to the kind of record, as "set call". */
export const kindsOf = (steps) => steps.map((step) => step.split("-")[0])

export const clientOn = (connect, store, options = {}) => Effect.provide(connect(options), CallJournal.layer(store))

export const keysOf = (client) => Effect.map(client.unknownCalls, (calls) => calls.map(({ key }) => key))

/** Lets the work in the background come to rest. Digests are real Promises, which the test clock does not move. */
export const rest = Effect.andThen(
  Effect.repeatN(
    Effect.promise(() => new Promise(setImmediate)),
    20
  ),
  TestClock.adjust(0)
)

export const server = {
  era: "stateless",
  tools: [
    { name: "quick", run: () => Effect.succeed("done") },
    { name: "slow", run: () => Effect.as(Effect.sleep("20 seconds"), "done") },
    { name: "endless", run: () => Effect.never }
  ]
}

/** Starts a call for each key, and waits until the server has them all. */
export const start = (server, client, tool, keys) =>
  Effect.gen(function* () {
    const before = (yield* server.runs).length
    const fibers = yield* Effect.forEach(keys, (key) =>
      Effect.forkChild(Effect.merge(client.callTool(tool, {}, { key, timeout: "1 day", maxTimeout: "7 days" })))
    )
    while ((yield* server.runs).length < before + keys.length) yield* rest
    return fibers
  })
