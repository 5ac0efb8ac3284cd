import * as Command from "@effect/cli/Command"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import { flags, server, textFlag } from "../connection/flags.js"
import { orNone } from "../connection/offered.js"
import { Failure, usage } from "../failures/failure.js"
import { readText, reasonOf, withHome } from "../input/files.js"
import { note, print } from "../terminal/output.js"
import { openToList } from "./shared.js"

const out = textFlag("out", "file", "Write this file, once the server has answered")

const check = textFlag("check", "file", "Exit with 1 if this file is out of date")

export const types = Command.make("types", { server, out, check, flags }, (input) =>
  Effect.gen(function* () {
    if (input.out !== undefined && input.check !== undefined) return yield* usage("Give either --out or --check.")
    const saved = input.check === undefined ? undefined : yield* readText(input.check)
    const tools = yield* Effect.scoped(Effect.flatMap(openToList(input), (client) => orNone(client.listTools)))
    const { drift, generate } = yield* Effect.promise(() => import("../types/generate.js"))
    const code = yield* generate(tools)
    if (input.out !== undefined) {
      const [fs, file] = [yield* FileSystem, withHome(input.out)]
      return yield* Effect.mapError(
        Effect.zipRight(fs.makeDirectory(dirname(file), { recursive: true }), fs.writeFileString(file, code)),
        (error) => new Failure({ kind: "File", message: `Cannot write ${input.out}: ${reasonOf(error)}.` })
      )
    }
    if (saved === undefined) return yield* print([code.trimEnd()])
    const changed = drift(saved, code)
    if (changed === undefined) return yield* note(`${input.check} is up to date.`)
    const how =
      changed.length > 0 ? `New or changed: ${changed.join(", ")}.` : "A tool has gone, or the file was edited."
    yield* new Failure({ kind: "Tool", message: `${input.check} is out of date. ${how} Write it again with --out.` })
  })
).pipe(Command.withDescription("Print TypeScript for a server's tools"))
