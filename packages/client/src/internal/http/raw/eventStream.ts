import * as Effect from "#compat/Effect"
import * as Fiber from "effect/Fiber"
import * as Stream from "#compat/Stream"
import type { Position } from "../../stream/Position.js"
import type { Core } from "../../connection/Core.js"
import { Feed } from "../../runtime/Feed.js"
import type { Deadline } from "../../runtime/Deadline.js"
import { sseDecoder } from "../../stream/sseDecoder.js"
import type { ResponseReader, ReadError } from "../ResponseReader.js"

/** One server-sent event that has data. */
export interface ServerEvent {
  /** Opaque. */
  readonly id: string | undefined
  readonly event: string | undefined
  readonly data: string
}

/** Reads one connection into the stream. With a deadline, that is how long the connection may stay silent. */
export type Pump = (response: ResponseReader, position: Position, silence?: Deadline) => Effect.Effect<void, ReadError>

/** The events that `produce` pumps, as a `Stream` that reads no faster than it is pulled. */
export const eventStream = <E>(
  core: Core,
  produce: (pump: Pump) => Effect.Effect<void, E>
): Stream.Stream<ServerEvent, E> =>
  Stream.unwrap(
    Effect.suspend(() => {
      const backlog = new Feed<ServerEvent>()
      const pump: Pump = (response, position, silence) =>
        response.read(
          sseDecoder(core, response, {
            position,
            onBytes: () => silence?.renew(),
            onEvent: ({ data, event, id }) => {
              backlog.push({ id, event, data }, data.length)
              if (backlog.load >= 1) response.yieldTo(backlog, silence)
              return "message"
            }
          })
        )
      const producer = Effect.ensuring(
        produce(pump),
        Effect.sync(() => backlog.end())
      )
      return Effect.map(Effect.forkScoped(Effect.interruptible(producer)), (fiber) =>
        Stream.concat(backlog.stream(), Stream.fromEffectDrain(Effect.flatten(Fiber.await(fiber))))
      )
    })
  )
