import * as Effect from "effect/Effect"
import type { CallError } from "effect-mcp-client/McpError"

const methodNotFound = -32601

/** To a person, a server that does not know a list has nothing on it. Many have resources but no templates. */
export const orNone = <A>(list: Effect.Effect<Array<A>, CallError>): Effect.Effect<Array<A>, CallError> =>
  Effect.catchIf(
    list,
    (error) => error._tag === "RpcError" && error.code === methodNotFound,
    () => Effect.succeed([])
  )
