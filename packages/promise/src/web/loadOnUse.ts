import * as Effect from "effect/Effect"
import { Io } from "effect-mcp-client/McpError"
import { reasonOf } from "#internal/protocol/values/text"

/** For scripts/lazyOnWeb.mjs. A page may have gone offline by the time that it needs the module. */
export const loadOnUse = <Module>(load: () => Promise<Module>): Effect.Effect<Module, Io> => {
  let loaded: Module | undefined
  const loading = Effect.tryPromise({
    try: async () => (loaded = await load()),
    catch: (cause) =>
      new Io({
        message: `A part of the client could not be loaded: ${reasonOf(cause)}`,
        reason: "connect",
        delivery: "not-run"
      })
  })
  return Effect.suspend(() => (loaded ? Effect.succeed(loaded) : loading))
}
