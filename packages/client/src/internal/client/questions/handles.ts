/** Questions as values. A stateless server keeps nothing between rounds, so JSON can hold all that the next one needs. */
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"

import type { CallError, InvalidOption } from "../../../McpError.js"
import { Call } from "../../call/Call.js"
import type { CallOptions } from "../../call/options.js"
import { type Intent, travel } from "../path.js"
import type { Requester } from "../Requester.js"
import { answerProblem, formDefaults, withoutStrayContent } from "../../protocol/answers.js"
import { invalidOption, invalidResult } from "../../protocol/errors.js"
import { readJson, writeJson } from "../../protocol/values/json.js"
import { isObject, objectOr } from "../../protocol/messages.js"
import { isElicitParams } from "../../protocol/results.js"
import { noJournal } from "../Journal.js"
import { type Home, homeOf, nameOf, onceInProcess, parseHandle, sealed } from "./inputHandle.js"
import { shown } from "../../protocol/values/text.js"
import type { InputHandle, InputRequired, JsonObject, StartedTool, ToolStep } from "../../protocol/types.js"

const elicit = "elicitation/create"

/** Only a question for a person becomes a value. Sampling and roots stay with the handlers. */
export const isForPerson = (asked: unknown): boolean => objectOr(asked).method === elicit

export const urlIn = (asked: unknown): unknown => {
  const { mode, url } = objectOr(objectOr(asked).params)
  return mode === "url" ? url : undefined
}

type Round = Pick<InputHandle, "name" | "arguments" | "key" | "round">

/** What `startTool` makes of a result that asks nothing. */
export type Started = (result: JsonObject) => Effect.Effect<StartedTool, CallError>

const inputRequired = (round: Round, home: Home, result: JsonObject): Effect.Effect<InputRequired, CallError> => {
  const inputRequests = objectOr(result.inputRequests)
  const requests: Array<[string, InputRequired["requests"][string]]> = []
  for (const [id, asked] of Object.entries(inputRequests).filter(([, asked]) => isForPerson(asked))) {
    const params = objectOr(objectOr(asked).params)
    if (!isElicitParams(params)) return invalidResult(`The server's question ${shown(id)} is malformed.`, result)
    requests.push([id, { method: elicit, params }])
  }
  const requestState = result.requestState ?? undefined
  // Through JSON, so that it shares nothing with the caller's arguments or with `requests`.
  const handle = readJson<InputHandle>(writeJson({ version: 2, ...home, ...round, inputRequests, requestState }))
  return Effect.succeed({ _tag: "InputRequired", requests: Object.fromEntries(requests), handle: sealed(handle) })
}

const toolStep =
  (requester: Requester, round: Round, started: Started) =>
  (result: JsonObject): Effect.Effect<ToolStep, CallError> =>
    result.resultType === "input_required" ? inputRequired(round, homeOf(requester), result) : started(result)

const intentOf = ({ arguments: args, name }: Round, input?: JsonObject): Intent => ({
  method: "tools/call",
  params: { name, arguments: args, ...input },
  until: "question",
  tool: name
})

/** Under a key, each round of answers has an entry of its own. */
const keyOf = (key: string | undefined, round: number): string | undefined =>
  key === undefined ? undefined : `${key}#answer-${round}`

export const startReturning = (
  requester: Requester,
  round: Round,
  options: CallOptions,
  started: Started
): Effect.Effect<ToolStep, CallError> =>
  Effect.flatMap(requester.call(intentOf(round), options), toolStep(requester, round, started))

const unusable = (message: string) => Result.fail(invalidOption(message))

const checkedAnswer = (id: string, asked: unknown, given: unknown): Result.Result<JsonObject, InvalidOption> => {
  if (!isObject(given)) return unusable(`The question ${shown(id)} needs an answer, such as { action: "decline" }.`)
  const params = objectOr(objectOr(asked).params)
  const content = given.content ?? {}
  const answer = isObject(content)
    ? { ...given, content: { ...formDefaults(objectOr(params.requestedSchema)), ...content } }
    : given
  const problem = answerProblem(elicit, params, answer)
  return problem
    ? unusable(`The answer to ${shown(id)} is not valid: ${problem}.`)
    : Result.succeed(withoutStrayContent(elicit, params, answer))
}

/** Nothing is sent, and no handler runs, until every answer has passed, so the handle can be used again after a mistake. */
export const resumeTool = (
  requester: Requester,
  given: unknown,
  answers: unknown,
  options: CallOptions,
  started: Started
): Effect.Effect<ToolStep, CallError> =>
  Effect.gen(function* () {
    const handle = yield* Effect.fromResult(parseHandle(given, homeOf(requester)))
    if (requester.era.name === "session") {
      return yield* invalidOption("The server now speaks the session era, which cannot take up a call from a handle.")
    }
    const questions = Object.entries(handle.inputRequests)
    const forPerson = new Map(questions.filter(([, asked]) => isForPerson(asked)))
    const byId = new Map(Object.entries(objectOr(answers)))
    const stray = [...byId.keys()].find((id) => !forPerson.has(id))
    if (stray !== undefined) {
      const ids = [...forPerson.keys()].map(shown).join(", ")
      return yield* invalidOption(
        `There is no question ${shown(stray)}. Give each answer under its request's id: ${ids}.`
      )
    }
    const responses: Array<readonly [string, JsonObject]> = []
    for (const [id, asked] of forPerson)
      responses.push([id, yield* Effect.fromResult(checkedAnswer(id, asked, byId.get(id)))])
    const accepted = responses.filter(
      ([id, { action }]) => action === "accept" && urlIn(forPerson.get(id)) !== undefined
    )
    const visits = new Map(accepted.map(([id, answer]) => [urlIn(forPerson.get(id)), answer]))
    const round = {
      name: handle.name,
      arguments: handle.arguments,
      key: options.key ?? handle.key,
      round: handle.round + 1
    }
    const { journal = noJournal } = requester.parts
    const own = keyOf(handle.key, round.round) ?? nameOf(handle)
    const key = keyOf(round.key, round.round) ?? (journal === noJournal ? undefined : own)
    const result = yield* Call.run(requester.core, "tools/call", { ...options, key }, (call) => {
      const send = Effect.gen(function* () {
        for (const [id, asked] of questions)
          if (!forPerson.has(id)) responses.push([id, yield* requester.answer(call, id, asked)])
        const input = { inputResponses: Object.fromEntries(responses), requestState: handle.requestState }
        return yield* travel(call, { ...intentOf(round, input), visits }, requester)
      })
      return key === undefined
        ? onceInProcess(call, own, send)
        : key === own
          ? send
          : Effect.andThen(journal.bind(call, own), send)
    })
    return yield* toolStep(requester, round, started)(result)
  })
