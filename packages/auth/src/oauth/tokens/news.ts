/** What the clients of one process hear of each other. Those that share a store have nothing else in common. */
import * as Effect from "#compat/Effect"
import { processWide } from "../../internal/processWide.js"

interface Audience {
  readonly watchers: Set<() => void>
  /** The last change that they were told of. */
  told?: string
}

const news = processWide("OAuth/news/1", () => ({ writes: 0, audiences: new Map<string, Audience>() }))

/** Counts this process's writes of sign-ins, to any store. */
export const writes = (): number => news.writes

export const noteWrite = (): void => void news.writes++

/** Gives the way to stop. Nothing is kept for a key that nobody watches. */
export const watch = (key: string, onChange: () => void): (() => void) => {
  const audience = news.audiences.get(key) ?? { watchers: new Set() }
  const watcher = () => onChange()
  audience.watchers.add(watcher)
  news.audiences.set(key, audience)
  return () => {
    if (audience.watchers.delete(watcher) && audience.watchers.size === 0) news.audiences.delete(key)
  }
}

/** Every client that reads the store finds the same change there, and only the first tells of it. */
export const tell = (key: string, change: string, how: "made" | "found"): Effect.Effect<void> =>
  Effect.suspend(() => {
    const audience = news.audiences.get(key)
    if (audience === undefined || (how === "found" && audience.told === change)) return Effect.void
    audience.told = change
    const call = (watcher: () => void) =>
      Effect.catchDefect(Effect.sync(watcher), (defect) => Effect.logWarning("A sign-in's watcher failed", defect))
    return Effect.forEach([...audience.watchers], call, { discard: true })
  })
