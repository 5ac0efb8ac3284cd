/** Keeps real asynchrony, which is the loading of modules and the making of digests, out of virtual time. */
import { Runtime } from "#test/effect"
import { createHash } from "node:crypto"
import { setImmediate } from "node:timers/promises"
import { promiseHooks } from "node:v8"
import { onTestFinished, vi } from "vitest"

const patience = 60_000

/**
 * Runs `work`, and then waits until every Promise that it made has settled. On Effect 4 fibers go on in the microtasks
 * that follow, so what they make there is waited for too.
 */
export const withItsPromises = async (work: () => void): Promise<void> => {
  const pending = new Set<Promise<unknown>>()
  let isWorking = true
  const stopNoting = promiseHooks.onInit((promise) => {
    if (isWorking || Runtime.fiberContextUnsafe()) pending.add(promise)
  }) as () => void
  const stopWatching = promiseHooks.onSettled((promise) => pending.delete(promise)) as () => void
  try {
    work()
    isWorking = false
    for (const start = Date.now(); pending.size > 0; await setImmediate()) {
      if (Date.now() - start > patience) throw new Error("The program waits for a Promise that does not settle")
    }
  } finally {
    stopNoting()
    stopWatching()
  }
}

/** Node's own digests finish in any order on a pool of threads, so a seed would not always play the same way. */
export const digestInOrder = (): void => {
  const spy = vi.spyOn(crypto.subtle, "digest").mockImplementation(async (algorithm, data) => {
    const bytes = ArrayBuffer.isView(data)
      ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
      : new Uint8Array(data)
    const hash = createHash(typeof algorithm === "string" ? algorithm : algorithm.name)
    return new Uint8Array(hash.update(bytes).digest()).buffer
  })
  onTestFinished(() => spy.mockRestore())
}
