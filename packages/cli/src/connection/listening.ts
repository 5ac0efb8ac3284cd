/** A client, and the means to learn whether the server can speak first. The library itself keeps quiet about that. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { Listener } from "effect-mcp-client/Listener"
import type * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import * as Connection from "./connect.js"
import { asOffered } from "./offered.js"

/** `silent`: the server has not yet answered the request for a stream, as some do not until their first event. */
export type Opening = "open" | "silent" | "not-offered"

export interface Listening {
  readonly client: Connection.Client
  /** How the latest stream that the client asked for has fared. */
  readonly opened: Effect.Effect<Opening, CallError>
}

export const connectListening = (
  target: Connection.Target,
  options: McpClient.ClientOptions
): Effect.Effect<Listening, CallError, Scope.Scope> =>
  Effect.gen(function* () {
    const services = yield* Layer.build(Connection.transport(target))
    const listener = Context.get(services, Listener)
    let opening: Effect.Effect<unknown, CallError> | undefined
    const watched: Listener = {
      ...listener,
      start: Effect.tap(listener.start, (first) => void (opening = first)),
      follow: (params) => Effect.tap(listener.follow(params), ({ acknowledged }) => void (opening = acknowledged))
    }
    const client = yield* Effect.provide(Connection.clientOf(target, options), Context.add(services, Listener, watched))
    const opened = Effect.suspend((): Effect.Effect<Opening, CallError> =>
      opening === undefined
        ? Effect.succeed("not-offered")
        : Effect.timeoutTo(opening, { duration: "2 seconds", onSuccess: () => "open", onTimeout: () => "silent" })
    ).pipe(
      Effect.catchIf(
        (error) => error._tag === "Refused" && error.status === 405,
        () => Effect.succeed("not-offered" as const)
      )
    )
    return { client: asOffered(client, target), opened }
  })
