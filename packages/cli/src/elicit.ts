/** Answers a server's questions: from `--answer`, or by asking at the terminal. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Scope from "effect/Scope"
import type { ElicitParams, ElicitResult, JsonObject } from "effect-mcp-client/Protocol"
import { createInterface } from "node:readline"
import { type Pair, requireAll, typed } from "./arguments/pairs.js"
import { type Field, fieldsOf, typeName } from "./arguments/shape.js"
import { valueOf } from "./arguments/value.js"
import { type Failure, usage } from "./failure.js"
import { note, styled } from "./output.js"
import { screen } from "./show/status.js"
import { indent, oneLine, spelt } from "./text.js"

/** It fails when the person ends the input. */
type Ask = (prompt: string) => Effect.Effect<string, "ended">

/** Standard output may be a script's, so the questions go to standard error. */
const terminal: Effect.Effect<Ask, never, Scope.Scope> = Effect.acquireRelease(
  Effect.sync(() => createInterface({ input: process.stdin, output: process.stderr })),
  (reader) => Effect.sync(() => reader.close())
).pipe(
  Effect.map((reader) => {
    // While a line is being edited, Ctrl-C arrives as a key.
    reader.on("SIGINT", () => process.emit("SIGINT", "SIGINT"))
    const lines = reader[Symbol.asyncIterator]()
    return (prompt) =>
      Effect.promise(() => (reader.setPrompt(prompt), reader.prompt(), lines.next())).pipe(
        Effect.flatMap(({ done, value }) => (done ? Effect.fail("ended" as const) : Effect.succeed(value))),
        Effect.onError(() => note(""))
      )
  })
)

const promptFor = ({ fallback, name, required, shape }: Field): string => {
  const kind = typeName(shape)
    .replace(/^boolean$/, "y/n")
    .replace(/^string$/, "")
  const need = fallback !== undefined ? `default ${spelt(fallback)}` : required ? "required" : "optional"
  return `${oneLine(`${name} (${[kind, need].filter(Boolean).join(", ")}):`)} `
}

/** Gives `undefined` for a field that is passed over; the library fills in its default. */
const askField = (field: Field, ask: Ask): Effect.Effect<unknown, "ended"> =>
  Effect.gen(function* () {
    const { description, name, required, shape, title } = field
    const titled = [...shape.choices, ...shape.items().choices].filter((choice) => choice.title)
    const lines = [description || title, ...titled.map((choice) => `${spelt(choice.value)}: ${choice.title}`)]
    yield* note(...lines.filter(Boolean).map((line) => [styled("dim", oneLine(line))]))
    while (true) {
      const text = (yield* ask(promptFor(field))).trim()
      if (text === "" && !required) return undefined
      const value = text === "" ? Either.left(usage(`${name} is required.`)) : valueOf(text, shape, name)
      if (Either.isRight(value)) return value.right
      yield* note([styled("red", value.left.message)])
    }
  })

const confirm = (question: string, ask: Ask, byDefault: boolean): Effect.Effect<boolean, "ended"> =>
  Effect.flatMap(ask(`${question} ${byDefault ? "[Y/n]" : "[y/N]"} `), (typed) => {
    const word = typed.trim().toLowerCase()
    if (word === "") return Effect.succeed(byDefault)
    return /^(y|yes|n|no)$/.test(word) ? Effect.succeed(word.startsWith("y")) : confirm(question, ask, byDefault)
  })

const converse = (params: ElicitParams, known: JsonObject, ask: Ask): Effect.Effect<ElicitResult, "ended"> =>
  Effect.gen(function* () {
    if (params.mode === "url") {
      return { action: (yield* confirm("Have you opened this page?", ask, false)) ? "accept" : "decline" }
    }
    const fields = fieldsOf(params.requestedSchema).filter(({ name }) => !Object.hasOwn(known, name))
    if (fields.length > 0) yield* note([styled("dim", "Enter passes over a field. Ctrl-D dismisses the form.")])
    const answers = yield* Effect.forEach(fields, (field) =>
      Effect.map(askField(field, ask), (value) => (value === undefined ? [] : [[field.name, value] as const]))
    )
    // With nothing to fill in, the question itself is a request for consent, which a stray Enter must not give.
    const agreed = yield* fields.length > 0 ? confirm("Send these answers?", ask, true) : confirm("Accept?", ask, false)
    return agreed
      ? { action: "accept", content: { ...known, ...Object.fromEntries(answers.flat()) } }
      : { action: "decline" }
  })

const answer = (params: ElicitParams, answers: ReadonlyArray<Pair>): Effect.Effect<ElicitResult, Failure | "ended"> =>
  Effect.gen(function* () {
    const schema = params.mode === "url" ? {} : params.requestedSchema
    const names = fieldsOf(schema).map(({ name }) => name)
    const known = yield* typed(
      answers.filter(({ key }) => names.includes(key)),
      schema
    )
    const complete = requireAll(known, schema, "The form")
    if (Object.keys(known).length > 0 && Either.isRight(complete)) return { action: "accept", content: known }
    if (process.stdin.isTTY && process.stderr.isTTY) {
      return yield* Effect.scoped(Effect.flatMap(terminal, (ask) => converse(params, known, ask)))
    }
    const remedy = names.length > 0 ? ` Give --answer key=value for ${names.join(", ")}.` : ""
    return yield* usage(`There is no terminal to ask at.${remedy}`)
  })

/** One question at a time. What cannot be answered is dismissed, and the server decides what that means. */
export const elicit =
  (server: string, answers: ReadonlyArray<Pair>) =>
  (params: ElicitParams): Effect.Effect<ElicitResult> =>
    note(
      [styled("bold", `${server} asks:`)],
      indent(params.message),
      ...(params.mode === "url" ? [["  ", styled("cyan", oneLine(params.url))]] : [])
    ).pipe(
      Effect.zipRight(answer(params, answers)),
      Effect.catchAll((cause) =>
        Effect.as(note(`${cause === "ended" ? "" : `${cause.message} `}The question was dismissed.`), {
          action: "cancel"
        } as const)
      ),
      screen.withPermits(1)
    )
