import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Connection from "../connection.js"
import { printJson } from "../output.js"

export const info = Command.make("info", { server: Connection.server, flags: Connection.flags }, ({ flags, server }) =>
  Effect.flatMap(Connection.resolve(server, flags), Connection.connect).pipe(
    Effect.flatMap((client) => printJson(client.server)),
    Effect.scoped
  )
).pipe(Command.withDescription("Show what a server says of itself"))
