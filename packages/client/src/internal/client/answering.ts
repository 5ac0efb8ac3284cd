import * as Effect from "effect/Effect"
import type { ServerRequestHandler } from "../../ServerRequestHandler.js"
import { answerProblem, undeclared, withoutStrayContent } from "../protocol/answers.js"
import { declined } from "../protocol/errors.js"
import { Code, objectOr } from "../protocol/messages.js"
import type { JsonObject } from "../protocol/types.js"

/** A handler that is asked only what the client has declared, and whose answers go out only if they are well formed. */
export const strictly = (handler: ServerRequestHandler, capabilities: JsonObject): ServerRequestHandler => ({
  capabilities,
  handle: (request) => {
    const { method } = request
    const params = objectOr(request.params)
    const refusal = undeclared(method, params, capabilities)
    if (refusal) return declined(Code.invalidParams, refusal)
    return Effect.flatMap(handler.handle(request), (answer) => {
      const problem = answerProblem(method, params, objectOr(answer))
      if (!problem) return Effect.succeed(withoutStrayContent(method, params, answer))
      const message = `The client's answer to ${method} is not valid: ${problem}.`
      return Effect.andThen(Effect.logWarning(message), declined(Code.internal, message))
    })
  }
})
