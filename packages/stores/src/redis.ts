/** A record is a string under its own key. One sorted set holds the names, so that a prefix is a range of it. */
import { endOf, type Journal, persisting, shared, textOf } from "./steps.js"

interface IoRedis {
  call(command: string, ...args: Array<string>): Promise<unknown>
  eval(script: string, keyCount: number, ...keysAndArguments: Array<string>): Promise<unknown>
}

interface NodeRedis {
  eval(script: string, options: { keys: Array<string>; arguments: Array<string> }): Promise<unknown>
}

/** A client of `ioredis`, or a connected one of `redis`. */
export type RedisClient = IoRedis | NodeRedis

export interface RedisOptions {
  /** What every key begins with. `mcp:`. */
  readonly prefix?: string | undefined
}

/** No record has this name. The set of names is kept under it. */
const names = "#names"

/** A member of that set, which says that it has the records that were stored before it. */
const complete = "#complete"

const pageSize = 1_000

// Reads are scripts too, so that no client answers one from its cache or from a replica.
const get = `return redis.call("GET", KEYS[1])`

// A text comes with a character before it, so that an empty argument is no text. A script that fails is not undone, so
// the name is added first.
const swap = `
local text = redis.call("GET", KEYS[1])
local found = text and "=" .. text or ""
if found ~= ARGV[2] and found ~= ARGV[3] then return 0 end
if ARGV[3] == "" then
  redis.call("DEL", KEYS[1])
  redis.call("ZREM", KEYS[2], ARGV[1])
else
  redis.call("ZADD", KEYS[2], 0, ARGV[1])
  redis.call("SET", KEYS[1], string.sub(ARGV[3], 2))
end
return 1`

const page = `
if not redis.call("ZSCORE", KEYS[1], "${complete}") then return false end
return redis.call("ZRANGEBYLEX", KEYS[1], ARGV[1], ARGV[2], "LIMIT", 0, ${pageSize})`

// The prefix is read off the set's key, since the client may have put one of its own before ours.
const adopt = String.raw`
local prefix = string.sub(KEYS[1], 1, -${names.length + 1})
local pattern = string.gsub(prefix, "%p", "\\%0") .. "*"
local found = redis.call("SCAN", ARGV[1], "MATCH", pattern, "COUNT", ${pageSize}, "TYPE", "string")
for _, key in ipairs(found[2]) do
  local name = string.sub(key, #prefix + 1)
  if string.find(name, "^[%w-]+$") then redis.call("ZADD", KEYS[1], 0, name) end
end
if found[1] == "0" then redis.call("ZADD", KEYS[1], 0, "${complete}") end
return found[1]`

/** Redis begins its own errors with a word in capitals, and only a few of those pass. */
const mayPass = (error: unknown): boolean =>
  error instanceof Error &&
  (!/^[A-Z]{3,} /.test(error.message) ||
    /^(LOADING|BUSY|TRYAGAIN|CLUSTERDOWN|MASTERDOWN|READONLY) /.test(error.message))

const marked = (text: string | undefined): string => (text === undefined ? "" : `=${text}`)

/** A journal in Redis 6 or later. Run it with `appendonly yes`, `appendfsync always` and `maxmemory-policy noeviction`. */
export const redisJournal = (client: RedisClient, { prefix = "mcp:" }: RedisOptions = {}): Journal => {
  if (typeof client?.eval !== "function")
    throw new TypeError("redisJournal takes a client of ioredis or redis, and not a URL or a Promise.")

  const run = (script: string, records: Array<string>, ...args: Array<string>) => {
    const keys = records.map((name) => prefix + name)
    return persisting(
      () =>
        "call" in client
          ? client.eval(script, keys.length, ...keys, ...args)
          : client.eval(script, { keys, arguments: args }),
      mayPass
    )
  }

  /** Walks the database, once in a journal's life. */
  const adoptAll = shared(async () => {
    let cursor = "0"
    do cursor = textOf(await run(adopt, [names], cursor))
    while (cursor !== "0")
  })

  return {
    get: async (name) => {
      const text = await run(get, [name])
      return text === null ? undefined : textOf(text)
    },
    swap: async (name, was, next) => Number(await run(swap, [name, names], name, marked(was), marked(next))) === 1,
    keys: async (start) => {
      const found: Array<string> = []
      for (;;) {
        const from = found.length > 0 ? `(${found.at(-1)}` : `[${start}`
        const reply = await run(page, [names], from, `(${endOf(start)}`)
        if (!Array.isArray(reply)) await adoptAll()
        else {
          found.push(...reply.map(textOf))
          if (reply.length < pageSize) return found.filter((name) => name !== complete)
        }
      }
    }
  }
}
