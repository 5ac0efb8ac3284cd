import { createParser, type EventSourceMessage } from "eventsource-parser"
import { parseJson } from "../protocol/messages.js"
import type { Position } from "../protocol/Position.js"
import { type ResponseReader, type Sink, tooLarge } from "./ResponseReader.js"

export interface EventReader {
  readonly position: Position
  readonly limit: number
  /** Gets each new event that has data, and says whether it was anything more than a heartbeat. */
  onEvent(event: EventSourceMessage): boolean
  onBytes?(): void
}

/** The parser reports no event that lacks a `data` line, but some servers prime a stream with just an id. */
const bareId = /^id: ?(.+)\r?\n(?:.+\r?\n)*\r?\n/m

/** Takes the bytes of one connection of an event stream, and keeps the position. */
export const sseDecoder = (exchange: ResponseReader, reader: EventReader): Sink => {
  const { limit, position } = reader
  const decoder = new TextDecoder()
  let unfinished = 0
  let ending = false
  let endedInCr = false
  let prelude: string | undefined = ""
  const parser = createParser({
    maxBufferSize: limit,
    onError: (error) => error.type === "max-buffer-size-exceeded" && exchange.refuse(tooLarge(limit)),
    onComment: () => (unfinished = 0),
    onRetry: (millis) => (position.retry = millis),
    onEvent: (event) => {
      const { data, id } = event
      unfinished = 0
      prelude = undefined
      if (data.length > limit) return exchange.refuse(tooLarge(limit))
      // Some servers leave out the last blank line. Only whole JSON shows that such an event is not a torn one.
      if (ending && parseJson(data) === undefined) return
      if (data === "") position.pass(id)
      else if (!position.admit(id, data)) return
      else if (reader.onEvent(event)) position.deliver(id)
      else position.pass(id)
    }
  })
  return {
    chunk: (bytes) => {
      const text = decoder.decode(bytes, { stream: true })
      reader.onBytes?.()
      unfinished += bytes.length
      // The parser holds a last CR back to see whether LF follows, and on a quiet stream nothing may.
      parser.feed(endedInCr && text.startsWith("\n") ? text.slice(1) : text)
      if ((endedInCr = text.endsWith("\r"))) parser.feed("\n")
      if (unfinished > limit) exchange.refuse(tooLarge(limit))
      if (prelude === undefined || position.cursor !== undefined) return
      prelude = prelude.length + text.length < 1024 ? prelude + text : undefined
      position.pass(bareId.exec(prelude ?? "")?.[1])
    },
    end: () => {
      ending = true
      parser.feed("\n\n")
    }
  }
}
