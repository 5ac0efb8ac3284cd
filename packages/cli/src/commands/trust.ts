import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { switchFlag } from "../connection/flags.js"
import { json } from "./shared.js"

const names = Args.text({ name: "server" }).pipe(
  Args.withDescription("Only these entries of the project's files"),
  Args.repeated
)

const show = switchFlag("show", "Show what would be approved, and approve nothing")

const revoke = switchFlag("revoke", "Take the approval back")

export const trust = Command.make("trust", { names, show, revoke, json }, (input) =>
  Effect.flatMap(
    Effect.promise(() => import("../group/approving.js")),
    ({ approving }) => approving(input)
  )
).pipe(Command.withDescription("Approve a project's servers for --all, --search and --check"))
