import { Effect, expect, it, yieldingEvery } from "#test/effect"
import { CredentialLock } from "effect-mcp-client/auth"

it.effect.each([17, 31, 61, 2048])("the lock in memory has one holder, though fibers switch every %i steps", (steps) =>
  Effect.gen(function* () {
    const lock = yield* CredentialLock.CredentialLock
    const holders = []
    let holding = 0
    const hold = Effect.all([
      lock.acquire("a"),
      Effect.sync(() => holders.push(++holding)),
      Effect.yieldNow,
      Effect.sync(() => holding--)
    ])
    yield* yieldingEvery(Effect.all(Array(5).fill(Effect.scoped(hold)), { concurrency: 5 }), steps)
    expect(holders).toEqual([1, 1, 1, 1, 1])
  }).pipe(Effect.provide(CredentialLock.layerMemory))
)
