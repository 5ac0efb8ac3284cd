import * as Effect from "effect/Effect"
import { Unsupported } from "../../McpError.js"
import type { Requester } from "../client/Requester.js"

/** An extension's methods may be sent only to a server that declares it. */
export const offered = ({ core }: Requester, name: "events" | "skills"): Effect.Effect<void, Unsupported> =>
  Effect.suspend(() => {
    const id = `io.modelcontextprotocol/${name}`
    return core.known.server?.capabilities.extensions?.[id]
      ? Effect.void
      : new Unsupported({ message: `The server does not offer the extension ${id}.`, delivery: "not-run" })
  })
