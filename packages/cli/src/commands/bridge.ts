import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { NodeBridge } from "effect-mcp-client/node"
import { flags, resolve, server, transport } from "../connection/connect.js"

/** With the bridge's second for the last calls, this keeps within the two seconds that hosts wait for an exit. */
const closeTimeout = 500

export const bridge = Command.make("bridge", { server, flags }, (input) =>
  Effect.flatMap(resolve(input.server, input.flags), (target) =>
    Effect.provide(NodeBridge.run({ protocolVersion: target.protocolVersion }), transport(target, { closeTimeout }))
  )
).pipe(Command.withDescription("Serve a remote server to a desktop host, over standard input and output"))
