/** The questions of a stateless server's task. The task is polled meanwhile, since it may end while a person thinks. */
import * as Effect from "#compat/Effect"
import * as Fiber from "#compat/Fiber"
import * as Semaphore from "#compat/Semaphore"
import type { CallError } from "../../../McpError.js"
import { objectOr } from "../../protocol/messages.js"
import type { TaskLink, Tell, Watch } from "./TaskLink.js"

export const answering = (link: TaskLink, tell: Tell): Watch["attend"] => {
  const { call, requester } = link
  /** A question can show in later polls too, since the server need not apply an answer at once. */
  const answered = new Set<string>()
  const open = new Map<string, Fiber.Fiber<void>>()
  /** One at a time, since a person may be behind the handler. */
  const inTurn = Semaphore.makeUnsafe(1).withPermits(1)
  let failure: CallError | undefined

  return (task) =>
    Effect.gen(function* () {
      if (failure) return yield* ((link.stranded = true), Effect.fail(failure))
      const asked = objectOr(task.inputRequests)
      for (const [key, fiber] of open) {
        if (Object.hasOwn(asked, key) || answered.has(key)) continue
        open.delete(key)
        yield* Effect.sync(() => Fiber.interruptUnsafe(fiber))
      }
      for (const [key, request] of Object.entries(asked)) {
        if (open.has(key)) continue
        const answer = Effect.gen(function* () {
          if (failure) return
          const inputResponses = { [key]: yield* requester.answer(call, key, request) }
          answered.add(key)
          yield* link.insist(link.send("tasks/update", { inputResponses }), task)
        })
        // The task is read once more before this fails the call, since its own end may be the reason.
        const noted = Effect.catch(answer, (error) => Effect.sync(() => ((failure = error), tell())))
        open.set(key, yield* Effect.forkScoped(inTurn(noted)))
      }
    })
}
