/** The Events extension: a subscription as one Stream across its connections, and webhooks. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import type { CallError, TransportError } from "../../../McpError.js"
import type { EventOptions, Events } from "../../client/Extensions.js"
import { invalidOption, invalidResult } from "../../protocol/errors.js"
import { limits } from "../../protocol/limits.js"
import { Code } from "../../protocol/messages.js"
import { isPassing } from "../../protocol/responses.js"
import { excerpt } from "../../protocol/text.js"
import type { EventItem } from "../../protocol/types.js"
import { Budget } from "../../runtime/Budget.js"
import { allowanceOf, parseMillis } from "../../runtime/settings.js"
import { streamEnded } from "../../stream/resume.js"
import { positionOf } from "./data.js"
import { parseCursor, Place } from "./Place.js"
import { parseSecret } from "./signature.js"
import { type Following, poll, push, rest, type Source } from "./sources.js"
import { listEvents, Topic } from "./Topic.js"

/** The cause of an outage, if `error` is one. A server whose own source is down answers with an internal error. */
const outageIn = (error: CallError): TransportError | undefined => {
  if (error._tag === "RpcError") return error.code === Code.internal ? streamEnded(excerpt(error.message)) : undefined
  return error._tag !== "InvalidResult" && (error._tag === "Timeout" || isPassing(error)) ? error : undefined
}

/** Connects again after each outage, within the `reconnect` budget. */
const kept = (source: Source, given: Omit<Following, "worked">): Stream.Stream<EventItem, CallError> => {
  const { place, topic } = given
  const { lifetime, settings } = topic.requester.core
  const budget = new Budget(settings.reconnect)
  const recover = (error: CallError) =>
    Effect.gen(function* () {
      const outage = outageIn(error)
      const pause = outage && (yield* budget.next(outage))
      if (pause === undefined) return yield* error
      yield* rest(topic, Math.min(pause, limits.serverPause))
    })
  return Stream.suspend(() => (place.broke(), source({ ...given, worked: () => budget.reset() }))).pipe(
    Stream.catchAll((error) => Stream.execute(recover(error))),
    Stream.forever,
    Stream.catchAll((error) => (lifetime.closed ? Stream.empty : Stream.fail(error)))
  )
}

const millisOf = (name: string, given: EventOptions["maxAge"]) =>
  given === undefined ? Either.right(undefined) : Either.map(parseMillis(name, given, 0), Math.ceil)

const maxAgeOf = ({ maxAge }: Pick<EventOptions, "maxAge">) =>
  Either.map(millisOf("maxAge", maxAge), (millis) => (millis === Infinity ? undefined : millis))

const urlOf = (url: unknown) =>
  URL.canParse(String(url))
    ? Either.right(String(url))
    : Either.left(invalidOption("A webhook needs a whole URL as its url."))

export const events: Events = {
  list: (requester) => listEvents(requester),

  follow: (requester, name, args, options = {}) =>
    Stream.unwrap(
      Effect.gen(function* () {
        const { mode } = options
        if (mode !== undefined && mode !== "poll" && mode !== "push")
          return yield* invalidOption("mode must be poll or push.")
        const allowance = yield* allowanceOf(requester.core.settings, options)
        const maxAgeMs = yield* maxAgeOf(options)
        const minPollInterval = yield* parseMillis("minPollInterval", options.minPollInterval, limits.eventPoll)
        const topic = yield* Topic.make(requester, name, args, options)
        const place = new Place(topic.subject, yield* parseCursor(options.cursor, topic.subject))
        const chosen = yield* topic.choose(mode ? [mode] : ["push", "poll"])
        return kept(chosen === "push" ? push : poll, { topic, place, allowance, maxAgeMs, minPollInterval })
      })
    ),

  subscribe: (requester, name, args, options) =>
    Effect.gen(function* () {
      const url = yield* urlOf(options?.url)
      const { secret } = yield* parseSecret(options.secret)
      const ttl = yield* millisOf("ttl", options.ttl)
      const maxAgeMs = yield* maxAgeOf(options)
      const topic = yield* Topic.make(requester, name, args, options)
      const delivery = { mode: yield* topic.choose(["webhook"]), url, secret }
      const params = { delivery, cursor: options.cursor ?? null, maxAgeMs, ttlMs: ttl === Infinity ? null : ttl }
      const result = yield* topic.call("events/subscribe", params)
      const { id, refreshBefore } = result
      if (typeof id !== "string" || (typeof refreshBefore !== "string" && refreshBefore !== null)) {
        return yield* invalidResult("The result of events/subscribe has no id or no refreshBefore.", result)
      }
      return { ...result, id, refreshBefore, cursor: positionOf(result), truncated: result.truncated === true }
    }),

  unsubscribe: (requester, name, args, options) =>
    Effect.gen(function* () {
      const url = yield* urlOf(options?.url)
      const topic = yield* Topic.make(requester, name, args, options)
      // One that has lapsed is as good as ended.
      yield* Effect.catchIf(
        topic.call("events/unsubscribe", { delivery: { url } }),
        (error) => error._tag === "RpcError" && error.code === Code.notFound,
        () => Effect.void
      )
    })
}
