/**
 * Which URLs this process has lately found to be of the session era, so that the next client can skip the probe. A wrong
 * guess costs one round trip, and an entry lapses, so that a server which has gained the newer era is found to have it.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as McpClient from "effect-mcp-client/McpClient"

const lasts = 5 * 60_000
const most = 1_000

const foundAt = new Map<string, number>()

export const rememberingEra = <O extends McpClient.Options, E, R>(
  options: O,
  connect: (options: O) => Effect.Effect<McpClient.McpClient, E, R>
): Effect.Effect<McpClient.McpClient, E, R> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) => {
    if (options.era || options.protocolVersion || options.session) return connect(options)
    const key = `${options.url} ${options.path}`
    const known = Math.abs(now - (foundAt.get(key) ?? -Infinity)) < lasts
    return Effect.map(connect(known ? { ...options, era: "session" } : options), (client) => {
      const { server } = client
      if (known && server.era === "session") return client
      foundAt.delete(key)
      if (server.era === "session") foundAt.set(key, now)
      for (const oldest of foundAt.keys()) if (foundAt.size > most) foundAt.delete(oldest)
      return client
    })
  })
