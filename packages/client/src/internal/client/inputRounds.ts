/** A stateless server asks by answering `input_required`, and the request is then sent again with the answers. */
import * as Effect from "effect/Effect"
import { type CallError, TooLarge } from "../../McpError.js"
import { invalidResult, withDelivery } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { objectOr } from "../protocol/messages.js"
import type { JsonObject } from "../protocol/types.js"
import { isForPerson } from "./questions/handles.js"
import { allowanceOf } from "../runtime/settings.js"
import type { CallSettings, Requester } from "./Requester.js"

interface Call {
  readonly method: string
  readonly params: JsonObject | undefined
  readonly options: CallSettings | undefined
  readonly startedAt: number
}

const urlIn = (asked: unknown): unknown => {
  const { mode, url } = objectOr(objectOr(asked).params)
  return mode === "url" ? url : undefined
}

const rounds = (requester: Requester, { method, options, params }: Call, first: JsonObject) =>
  Effect.gen(function* () {
    /** The URLs that the person has agreed to visit. They are not asked twice, and while they are there the server is polled. */
    const visits = new Map<unknown, JsonObject>()
    let result = first
    for (let counted = 0, polls = 0; result.resultType === "input_required";) {
      const { inputRequests, requestState } = result
      if (!inputRequests && typeof requestState !== "string") {
        return yield* invalidResult(`${method} asks for input and does not say which.`, result)
      }
      const questions = Object.entries(objectOr(inputRequests))
      if (options?.returnsQuestions && questions.some(([, asked]) => isForPerson(asked))) return result
      const isPoll = questions.every(([, asked]) => visits.has(urlIn(asked)))
      const awaitsPerson = isPoll && visits.size > 0
      if (!awaitsPerson && ++counted > limits.inputRounds) {
        const message = `${method} still asks for input after the limit of ${limits.inputRounds} rounds.`
        return yield* new TooLarge({ message, limit: limits.inputRounds, delivery: "unknown" })
      }
      if (isPoll && polls++ > 0) {
        yield* Effect.sleep(Math.min(limits.pollPause * 2 ** polls, limits.longestPollPause / (awaitsPerson ? 1 : 4)))
      }
      // One at a time, since a person may be behind the handler.
      const answers = yield* Effect.forEach(questions, ([id, asked]) => {
        const url = urlIn(asked)
        const given = visits.get(url)
        return Effect.map(given ? Effect.succeed(given) : requester.answer(id, asked), (answer) => {
          if (url !== undefined && answer.action === "accept") visits.set(url, answer)
          return [id, answer] as const
        })
      })
      const inputResponses = inputRequests ? Object.fromEntries(answers) : undefined
      const again = { ...params, inputResponses, requestState: requestState ?? undefined }
      result = yield* requester.transport.send(method, again, options)
    }
    // It depends on the answers, so no cache may keep it.
    return result.ttlMs && result.resultType !== "task" ? { ...result, ttlMs: 0 } : result
  })

/** Each round has its own deadline, and between them a person is waited for, so only the call's total is kept here. */
export const supplyInput = (
  requester: Requester,
  call: Call,
  first: JsonObject
): Effect.Effect<JsonObject, CallError> =>
  Effect.flatMap(allowanceOf(requester.core.settings, call.options ?? {}), ({ total }) =>
    requester.core.lifetime.run(call.method, { idle: Infinity, total }, (deadline) => {
      deadline.endBy(call.startedAt + total)
      // The earlier rounds reached the tool, whatever became of this one.
      return Effect.mapError(deadline.guard(rounds(requester, call, first)), (error) =>
        error.delivery === "not-run" ? withDelivery(error, "unknown") : error
      )
    })
  )
