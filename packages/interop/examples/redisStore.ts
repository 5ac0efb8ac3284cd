import type { JournalStore } from "effect-mcp-client/promise"
import type { Redis } from "ioredis"
import { setTimeout } from "node:timers/promises"

const releaseIfMine = `if redis.call("get", KEYS[1]) == ARGV[1] then redis.call("del", KEYS[1]) end`

/** A journal in Redis. Run Redis with `appendonly yes`, `appendfsync always` and `maxmemory-policy noeviction`. */
export const redisStore = (redis: Redis): JournalStore => ({
  get: (name) => redis.get(`mcp:${name}`),
  set: (name, value) => redis.set(`mcp:${name}`, value),
  delete: (name) => redis.del(`mcp:${name}`),
  lock: async (name) => {
    const [lock, holder] = [`mcp-lock:${name}`, crypto.randomUUID()]
    while (!(await redis.set(lock, holder, "PX", 8_000, "NX"))) await setTimeout(10)
    return () => redis.eval(releaseIfMine, 1, lock, holder)
  },
  keys: async (prefix) => {
    const found: Array<Array<string>> = await redis.scanStream({ match: `mcp:${prefix}*`, count: 1_000 }).toArray()
    return found.flat().map((key) => key.slice("mcp:".length))
  }
})
