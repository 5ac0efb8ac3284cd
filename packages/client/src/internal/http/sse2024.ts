/** The HTTP+SSE transport of 2024-11-05: a GET brings every message, and names the URL to POST to. */
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { SessionLost, type TransportError, Url } from "../../McpError.js"
import { sameOrigin } from "../protocol/endpoint.js"
import { limits } from "../protocol/limits.js"
import { Position } from "../protocol/Position.js"
import { isLostSession } from "../protocol/responses.js"
import type { Headers } from "../../Wire.js"
import { Backlog } from "../runtime/Backlog.js"
import type { OpenChannel } from "../connection/ChannelDriver.js"
import { unlimited } from "../runtime/Deadline.js"
import { sseDecoder } from "./sseDecoder.js"
import type { ResponseReader } from "./ResponseReader.js"
import type { HttpLink } from "./HttpLink.js"
import { streamEnded } from "../connection/resume.js"

const post = (
  { path, place, session }: HttpLink,
  url: URL,
  body: string,
  extra?: Headers
): Effect.Effect<void, TransportError> => {
  const { lifetime, protocolVersion, settings } = session
  const headers = {
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    ...(protocolVersion && !session.lost && { "mcp-protocol-version": protocolVersion }),
    ...extra
  }
  // The call has a deadline of its own, which progress extends; some servers answer the POST only when it is done.
  const allowance = { idle: Infinity, total: settings.allowance.total }
  return lifetime.run(
    "A POST",
    allowance,
    (deadline) =>
      Effect.mapBoth(path.send({ method: "POST", url, headers, body }, deadline), {
        onSuccess: (exchange) => exchange.release(lifetime),
        onFailure: (error) =>
          error._tag === "Refused" && isLostSession(error)
            ? new SessionLost({ message: `${place} no longer knows the session.`, delivery: error.delivery })
            : error
      }),
    lifetime.closed
  )
}

export const openSse = (link: HttpLink): OpenChannel =>
  Effect.gen(function* () {
    const { path, place, session } = link
    const { lifetime } = session
    const patience = { idle: limits.errandTimeout, total: Infinity }
    const endpoint = yield* Deferred.make<string, TransportError>()
    const messages = new Backlog<string>()
    const read = (exchange: ResponseReader) =>
      exchange.read(
        sseDecoder(exchange, {
          position: new Position(),
          limit: session.settings.maxMessageSize,
          onEvent: ({ data, event }) => {
            if (event !== "endpoint") messages.push(data, data.length)
            else Deferred.unsafeDone(endpoint, Effect.succeed(data.trim()))
            if (messages.load >= 1) exchange.yieldTo(messages, false)
            return true
          }
        })
      )
    const reader = yield* lifetime
      .run("The event stream", unlimited, (deadline) =>
        path.send({ method: "GET", headers: { accept: "text/event-stream" } }, deadline).pipe(
          Effect.flatMap((exchange) => link.asStream(exchange)),
          Effect.flatMap((exchange) => read(exchange))
        )
      )
      .pipe(
        Effect.zipRight(streamEnded(`${place} ended its event stream.`)),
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
      incoming: Stream.concat(messages.stream(), Effect.flatten(reader.await))
    }
  })
