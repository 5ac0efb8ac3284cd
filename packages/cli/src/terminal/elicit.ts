/** Answers a server's questions: from `--answer`, or by asking at the terminal. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as Mailbox from "effect/Mailbox"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { ElicitParams, ElicitResult, JsonObject } from "effect-mcp-client/Protocol"
import { createInterface } from "node:readline"
import { type Pair, requireAll, typed } from "../arguments/pairs.js"
import { type Field, fieldsOf, typeName } from "../arguments/shape.js"
import { answerOf } from "../arguments/value.js"
import { type Failure, usage } from "../failures/failure.js"
import { note, noteWhole, styled } from "./output.js"
import { screen } from "../show/status.js"
import { table } from "../show/table.js"
import { indent, oneLine, spelt } from "./text.js"

/** It fails when the person ends the input. */
type Ask = (prompt: string) => Effect.Effect<string, "ended">

/** Standard output may be a script's, so the questions go to standard error. */
export const terminal: Effect.Effect<Ask, never, Scope.Scope> = Effect.gen(function* () {
  const lines = yield* Mailbox.make<string>()
  const reader = yield* Effect.acquireRelease(
    Effect.sync(() => createInterface({ input: process.stdin, output: process.stderr })),
    (reader) => Effect.sync(() => reader.close())
  )
  reader.on("line", (line) => lines.unsafeOffer(line))
  reader.on("close", () => lines.unsafeDone(Exit.void))
  // While a line is being edited, Ctrl-C arrives as a key.
  reader.on("SIGINT", () => process.stderr.write("^C\n", () => process.emit("SIGINT", "SIGINT")))
  return (prompt) =>
    Effect.suspend(() => {
      const size = Option.getOrUndefined(lines.unsafeSize())
      // Answers that were pasted ahead are shown beside their questions.
      if (size !== 0) return Effect.tap(lines.take, (line) => note(prompt + line))
      reader.setPrompt(prompt)
      reader.prompt()
      return lines.take
    }).pipe(
      Effect.mapError(() => "ended" as const),
      Effect.onError(() => note(""))
    )
})

const promptFor = ({ fallback, required, rules, shape }: Field): string => {
  const kind = typeName(shape)
    .replace(/^boolean$/, "y/n")
    .replace(/^string$/, "")
  const need = fallback !== undefined ? `default ${[fallback].flat().map(spelt)}` : required ? "required" : "optional"
  return `  ${oneLine([kind, ...rules.map(({ text }) => text), need].filter(Boolean).join(", "))} > `
}

/** Gives `undefined` for a field that is passed over; the library fills in its default. */
const askField = (field: Field, ask: Ask): Effect.Effect<unknown, "ended"> =>
  Effect.gen(function* () {
    const { description, name, required, shape, title } = field
    const titled = [...shape.choices, ...shape.items().choices].filter((choice) => choice.title)
    yield* note(
      [styled("cyan", oneLine(name)), `  ${oneLine(description || title)}`],
      ...table(
        titled.map((choice) => [spelt(choice.value), choice.title]),
        "    "
      )
    )
    while (true) {
      const text = (yield* ask(promptFor(field))).trim()
      if (text === "" && !required) return undefined
      const value = answerOf(text, field)
      if (Either.isRight(value)) return value.right
      yield* note(["  ", styled("red", value.left.message)])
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
    const remedy = Either.isLeft(complete) ? ` ${complete.left.message}, each after --answer.` : ""
    return yield* usage(`There is no terminal to ask at.${remedy}`)
  })

/** One question at a time. What cannot be answered is dismissed, and the server decides what that means. */
export const elicit =
  (server: string, answers: ReadonlyArray<Pair>) =>
  (params: ElicitParams): Effect.Effect<ElicitResult> =>
    noteWhole(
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
