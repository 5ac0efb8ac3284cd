/** What the stores have in common. */
import type { SwapStore } from "#internal/protocol/SwapStore"

/** Give it as the `journal` option, or to `CallJournal.layer`. */
export interface Journal extends SwapStore {
  get(name: string): Promise<string | undefined>
  swap(name: string, was: string | undefined, next: string | undefined): Promise<boolean>
  keys(prefix: string): Promise<Array<string>>
}

/** No try begins later than this many milliseconds after the first. */
const patience = 4_000

/**
 * Tries again while the connection is what fails. That is harmless even if only the reply was lost, because a swap
 * that finds its own text succeeds: what one process writes to claim a key, no other writes.
 */
export const persisting = async <A>(step: () => Promise<A>, mayPass: (error: unknown) => boolean): Promise<A> => {
  const end = performance.now() + patience
  for (let delay = 25; ; delay = Math.min(2 * delay, 500)) {
    try {
      return await step()
    } catch (error) {
      if (!mayPass(error) || performance.now() + delay > end) throw error
    }
    await new Promise((resolve) => setTimeout(resolve, delay))
  }
}

/** Those who ask while it runs share that run. */
export const shared = (work: () => Promise<unknown>): (() => Promise<unknown>) => {
  let running: Promise<unknown> | undefined
  return () => (running ??= work().finally(() => (running = undefined)))
}

/** A value that is not understood must not be taken for a missing one, which would let a key run again. */
export const textOf = (value: unknown): string => {
  if (typeof value === "string") return value
  if (value instanceof Uint8Array) return new TextDecoder("utf-8", { ignoreBOM: true }).decode(value)
  throw new TypeError("the database's client gave something other than text")
}

/** Sorts after any name that begins with `prefix`, and before any later one. */
export const endOf = (prefix: string): string => `${prefix}\x7f`
