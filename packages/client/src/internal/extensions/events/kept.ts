/** A subscription across its connections. */
import * as Effect from "#compat/Effect"
import * as Stream from "#compat/Stream"
import type { CallError } from "../../../McpError.js"
import { limits } from "../../protocol/limits.js"
import { Code } from "../../protocol/messages.js"
import { asTransportError, isOutage, isPassing } from "../../protocol/responses.js"
import type { EventItem } from "../../protocol/types.js"
import { Budget } from "../../runtime/Budget.js"
import { type Following, rest, type Source } from "./sources.js"

/** For a subscription that has never worked. A server whose own source is down answers with an internal error. */
const mayPass = (error: CallError): boolean =>
  error._tag === "RpcError" ? error.code === Code.internal : error._tag === "Timeout" || isPassing(error)

/** A gateway may turn a token down for a moment. One that goes on doing so has ended the subscription. */
const isAboutCredentials = (error: CallError): boolean => error._tag === "Refused" && [401, 403].includes(error.status)

/** Connects again after each outage, within the `reconnect` budget. */
export const kept = (
  source: Source,
  given: Omit<Following, "worked" | "terminated">
): Stream.Stream<EventItem, CallError> => {
  const { allowance, place, requester } = given
  const { lifetime, settings } = requester.core
  const budget = new Budget(settings.reconnect)
  let down: { readonly since: number; told: boolean } | undefined
  let terminated = false
  const following = {
    ...given,
    worked: () => ((down = undefined), budget.reset()),
    terminated: () => void (terminated = true)
  }

  const recover = (error: CallError): Effect.Effect<Stream.Stream<EventItem, CallError>, CallError> =>
    Effect.gen(function* () {
      const outage = (down ??= { since: lifetime.now(), told: false })
      const lasted = lifetime.now() - outage.since
      const goesOn =
        place.begun && !terminated
          ? isOutage(error) && !(isAboutCredentials(error) && lasted >= allowance.idle)
          : mayPass(error)
      const pause = goesOn ? yield* budget.next(asTransportError(error)) : undefined
      if (pause === undefined) return yield* error
      const tells = place.begun && !outage.told && lasted + pause >= limits.lastingBreak
      outage.told ||= tells
      const gaps = tells ? [place.gap({ _tag: "EventsDown", cause: error.message })] : []
      return Stream.concat(
        Stream.fromIterable(gaps),
        Stream.fromEffectDrain(rest(requester, Math.min(pause, limits.serverPause)))
      )
    })

  return Stream.suspend(() => ((terminated = false), place.broke(), source(following))).pipe(
    Stream.catch((error) => Stream.unwrap(recover(error))),
    Stream.forever,
    Stream.catch((error) => (lifetime.closed ? Stream.empty : Stream.fail(error)))
  )
}
