/** A lock across processes, which passes on when its holder dies. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schedule from "#compat/Schedule"
import type * as Scope from "effect/Scope"
import { mkdir } from "node:fs/promises"
import { dirname } from "node:path"
import lockfile from "proper-lockfile"

export const hasCode = (error: unknown, code: string): boolean =>
  Predicate.hasProperty(error, "code") && error.code === code

const polling = Schedule.jitteredDelays(Infinity, (n) => Math.min(100, 5 * 2 ** n))

/**
 * Two waiters can both find a lock stale, and the slower one then removes the lock that the faster has just taken. So
 * each attempt is made behind a second lock, which is held for too short a time to be likely to go stale itself.
 */
const attempt = async (path: string, stale: number): Promise<() => Promise<void>> => {
  // By default, a holder that was suspended and lost its lock throws from a timer, which ends the process.
  const options = { stale, realpath: false, onCompromised: () => {} }
  await mkdir(dirname(path), { recursive: true, mode: 0o700 })
  const leave = await lockfile.lock(`${path}.gate`, options)
  return lockfile.lock(path, options).finally(() => leave().catch(() => {}))
}

/** Waits for the lock on `path`, and holds it until the scope closes. */
export const lockFile = (path: string, staleMillis: number): Effect.Effect<void, unknown, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.tryPromise({ try: () => attempt(path, staleMillis), catch: (error) => error }),
    (release) => Effect.ignore(Effect.tryPromise(() => release()))
  ).pipe(Effect.retry({ schedule: polling, while: (error) => hasCode(error, "ELOCKED") }), Effect.asVoid)
