import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { switchFlag, textFlag } from "../connection/flags.js"
import { json } from "./shared.js"

const config = {
  folder: Args.text({ name: "folder" }).pipe(Args.withDescription("The folder that a client has as its journal")),
  key: Args.text({ name: "key" }).pipe(Args.withDescription("The call to settle"), Args.optional),
  notRun: switchFlag("not-run", "It did not run, so its key may be sent again"),
  result: textFlag("result", "json", "It ran, and gave this: JSON, @file, or - for standard input"),
  owner: textFlag("owner", "id", "Only this server and account, as the list shows it"),
  retention: textFlag("retention", "time", "How long the result is remembered (30d)"),
  json
}

export type Input = Command.Command.ParseConfig<typeof config>

export const journal = Command.make("journal", config, (input) =>
  Effect.flatMap(
    Effect.promise(() => import("../journal/operate.js")),
    ({ operate }) => operate(input)
  )
).pipe(Command.withDescription("List a journal's unknown calls, or settle one"))
