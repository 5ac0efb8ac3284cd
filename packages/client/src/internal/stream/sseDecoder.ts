import { createParser, type EventSourceMessage } from "eventsource-parser"
import { TooLarge } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { parseJson } from "../protocol/messages.js"
import { tooHeavy, tooLarge } from "../protocol/values/weight.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import type { Position } from "./Position.js"
import { EventLines } from "./EventLines.js"
import { KeepAlive } from "./KeepAlive.js"
import type { Sink, StreamBody } from "./StreamBody.js"

/** What decoding takes of a connection. */
interface Parts {
  readonly lifetime: Lifetime
  readonly settings: { readonly maxMessageSize: number }
  readonly hub: { lose(loss: { readonly _tag: "CursorIgnored"; readonly how: string }): void }
}

export interface EventReader {
  readonly position: Position
  /** Gets each new event that has data, and says what it was. */
  onEvent(event: EventSourceMessage): "message" | "ping" | "heartbeat"
  onBytes?(): void
  /** With this, a stream whose keep-alives stop is broken, if this says that nothing is lost by it. */
  readonly mayBreak?: () => boolean
}

export const isMessageEvent = ({ event }: EventSourceMessage): boolean =>
  event === undefined || event.trim() === "message"

const linesIn = (text: string): number => {
  let lines = 0
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) lines++
  return lines
}

const tooManyLines = (): TooLarge =>
  new TooLarge({
    message: `An event from the server exceeds the limit of ${limits.eventLines} lines.`,
    limit: limits.eventLines,
    delivery: "unknown"
  })

/** Takes the bytes of one connection of an event stream, and keeps the position. */
export const sseDecoder = (core: Parts, response: StreamBody, reader: EventReader): Sink => {
  const { mayBreak, position } = reader
  const limit = core.settings.maxMessageSize
  const decoder = new TextDecoder()
  /** The chunks that an event has spanned so far. It keeps each one alive, comments and all. */
  const unfinished = { bytes: 0, lines: 0, hasData: false }
  let finished = false
  let beat = false
  let keepAlive: KeepAlive | undefined
  let ending = false
  const lines = new EventLines()
  const noteDoubt = () => {
    if (position.doubt !== undefined) core.hub.lose({ _tag: "CursorIgnored", how: position.doubt })
    position.doubt = undefined
  }

  const onEvent = (event: EventSourceMessage) => {
    const { data, id } = event
    finished = true
    if (data.length > limit) return response.refuse(tooLarge(limit))
    // Some servers leave out the last blank line. Only whole JSON shows that such an event is not a torn one.
    if (ending && !tooHeavy(data, limit) && parseJson(data) === undefined) return
    if (data !== "" && !position.admit(id, data)) return
    noteDoubt()
    const kind = data === "" ? "heartbeat" : reader.onEvent(event)
    beat ||= kind !== "message"
    if (kind === "heartbeat") position.pass(id)
    else position.deliver(id)
  }
  const parser = createParser({
    maxBufferSize: limit,
    onError: (error) => error.type === "max-buffer-size-exceeded" && response.refuse(tooLarge(limit)),
    onComment: () => (beat = true),
    onRetry: (millis) => (position.retry = millis),
    onEvent
  })
  const measure = (text: string, bytes: number) => {
    // Comments between events cost nothing, however many there are.
    unfinished.hasData = !finished && (unfinished.hasData || text.includes("data"))
    const grows = !finished && (unfinished.hasData || !beat)
    unfinished.bytes = grows ? unfinished.bytes + bytes : 0
    unfinished.lines = grows && unfinished.hasData ? unfinished.lines + linesIn(text) : 0
    if (unfinished.bytes > limit) response.refuse(tooLarge(limit))
    else if (unfinished.lines > limits.eventLines) response.refuse(tooManyLines())
  }
  position.connected()
  return {
    chunk: (bytes) => {
      const text = lines.prepare(decoder.decode(bytes, { stream: true }))
      reader.onBytes?.()
      finished = beat = false
      parser.feed(text)
      measure(text, bytes.length)
      noteDoubt()
      if (keepAlive) keepAlive.heard(beat)
      else if (beat && mayBreak && !response.isOver) keepAlive = new KeepAlive(core.lifetime, response, mayBreak)
    },
    end: () => {
      ending = true
      parser.feed("\n\n")
      noteDoubt()
    },
    close: () => keepAlive?.stop()
  }
}
