/** The HTTP+SSE transport of 2024-11-05: a GET brings every message, and names the URL to POST to. */
import * as Deferred from "#compat/Deferred"
import * as Effect from "#compat/Effect"
import * as Fiber from "effect/Fiber"
import * as Stream from "effect/Stream"
import { type TransportError, Url } from "../../McpError.js"
import { sameOrigin } from "../protocol/endpoint.js"
import { limits } from "../protocol/limits.js"
import { Position } from "../stream/Position.js"
import { isRequest, objectOr, parseJson } from "../protocol/messages.js"
import { isLostSession } from "../protocol/quirks.js"
import { isAddressedTo } from "../protocol/responses.js"
import type { Headers } from "../../Wire.js"
import { Feed } from "../runtime/Feed.js"
import { ChannelDriver, type OpenChannel } from "../connection/ChannelDriver.js"
import type { Dispatcher } from "../connection/Dispatcher.js"
import { unlimited } from "../runtime/Deadline.js"
import { isMessageEvent, sseDecoder } from "../stream/sseDecoder.js"
import type { ResponseReader } from "./ResponseReader.js"
import type { HttpLink } from "./HttpLink.js"
import { streamEnded } from "../protocol/errors.js"
import { sessionLost } from "../session/lose.js"

const post = (
  { core, path, place }: HttpLink,
  url: URL,
  body: string,
  extra?: Headers
): Effect.Effect<void, TransportError> => {
  const { lifetime, settings } = core
  const { protocolVersion } = core.known
  const headers = {
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    ...(protocolVersion && !core.known.lost && { "mcp-protocol-version": protocolVersion }),
    ...extra
  }
  const message = objectOr(parseJson(body))
  const id = isRequest(message) ? message.id : undefined
  // The call has a deadline of its own, which progress extends; some servers answer the POST only when it is done.
  const allowance = { idle: Infinity, total: settings.allowance.total }
  return lifetime.run(
    "A POST",
    allowance,
    (deadline) =>
      Effect.mapBoth(path.send({ method: "POST", url, headers, body, id, signIn: "ask" }, deadline), {
        onSuccess: (response) => response.release(lifetime),
        onFailure: (error) =>
          error._tag === "Refused" && isLostSession(error) && !isAddressedTo(error, id)
            ? sessionLost(`${place} no longer knows the session.`, error.delivery)
            : error
      }),
    lifetime.closed
  )
}

const openSse = (link: HttpLink, dispatcher: Dispatcher): OpenChannel =>
  Effect.gen(function* () {
    const { core, path, place } = link
    const { lifetime } = core
    const patience = { idle: limits.asideTimeout, total: Infinity }
    const endpoint = yield* Deferred.make<string, TransportError>()
    const messages = new Feed<string>()
    const read = (response: ResponseReader) =>
      response.read(
        sseDecoder(core, response, {
          position: new Position(),
          // The stream is the session, so breaking it would fail the calls that wait on it.
          mayBreak: () => !dispatcher.waitsElsewhere,
          onEvent: (event) => {
            const { data } = event
            if (event.event === "endpoint") Deferred.doneUnsafe(endpoint, Effect.succeed(data.trim()))
            if (!isMessageEvent(event)) return "heartbeat"
            messages.push(data, data.length)
            if (messages.load >= 1) response.yieldTo(messages)
            return "message"
          }
        })
      )
    const reader = yield* lifetime
      .run("The event stream", unlimited, (deadline) =>
        path
          .send(
            { method: "GET", headers: { accept: "text/event-stream" }, signIn: "ask", opensSession: true },
            deadline
          )
          .pipe(
            Effect.flatMap((response) => link.asStream(response)),
            Effect.flatMap((response) => read(response))
          )
      )
      .pipe(
        Effect.andThen(streamEnded(`${place} ended its event stream.`)),
        Effect.tapError((error) => Deferred.fail(endpoint, error)),
        Effect.ensuring(Effect.sync(() => messages.end())),
        Effect.interruptible,
        Effect.forkScoped
      )
    const named = yield* lifetime.run(`The wait for an endpoint event from ${place}`, patience, (deadline) =>
      deadline.guard(Deferred.await(endpoint))
    )
    const url = sameOrigin(named, path.endpoint.url)
    if (!url) {
      const message = `${place} names an endpoint on another origin, so nothing is sent there.`
      return yield* new Url({ message, delivery: "not-run" })
    }
    return {
      send: (text, headers) => post(link, url, text, headers),
      incoming: Stream.concat(messages.stream(), Stream.fromEffect(Effect.flatten(Fiber.await(reader))))
    }
  })

export const sseDriver = (link: HttpLink, dispatcher: Dispatcher): ChannelDriver =>
  new ChannelDriver(openSse(link, dispatcher), link.core, dispatcher)
