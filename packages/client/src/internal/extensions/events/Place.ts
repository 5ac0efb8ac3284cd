/** Where a subscription stands. It drops the events that it has seen, and says when some may have been missed. */
import * as Either from "effect/Either"
import type { InvalidOption } from "../../../McpError.js"
import { invalidOption } from "../../protocol/errors.js"
import { limits } from "../../protocol/limits.js"
import { canonical, objectOr } from "../../protocol/messages.js"
import { shown } from "../../protocol/text.js"
import type { EventCursor, EventItem, JsonObject } from "../../protocol/types.js"
import { occurrenceOf, positionOf } from "./data.js"

type Subject = Pick<EventCursor, "arguments" | "name">

const unusable = (message: string) => Either.left(invalidOption(message))

/** Checks a cursor, which has usually been through a file. */
export const parseCursor = (
  given: unknown,
  subject: Subject
): Either.Either<EventCursor | undefined, InvalidOption> => {
  if (given === undefined || given === null) return Either.right(undefined)
  if (typeof given === "string") return unusable("The cursor is text. Give the object that JSON.parse makes of it.")
  const { arguments: args, name, position, seen, version } = objectOr(given)
  if (typeof version === "number" && version > 1) {
    return unusable(`The cursor has format ${version}, and this release reads format 1. Upgrade.`)
  }
  if (version !== 1 || !Array.isArray(seen) || (position !== null && typeof position !== "string")) {
    return unusable("This is not a cursor of events. Give the cursor member of an item, unchanged.")
  }
  return name === subject.name && canonical(args) === canonical(subject.arguments)
    ? Either.right({ ...subject, version, position, seen: seen.map(String) })
    : unusable(`The cursor is from a subscription to ${shown(name)} with another name or other arguments.`)
}

export class Place {
  private cursor: EventCursor
  private readonly seen: Set<string>
  private begun = false
  /** There has been a time, since the subscription first began, in which nobody was listening. */
  private away: boolean

  constructor(subject: Subject, saved: EventCursor | undefined) {
    this.cursor = saved ?? { version: 1, ...subject, position: null, seen: [] }
    this.seen = new Set(this.cursor.seen)
    this.away = saved !== undefined
  }

  get position(): string | null {
    return this.cursor.position
  }

  broke(): void {
    this.away ||= this.begun
  }

  /** The server has taken the subscription up, or says where it stands. */
  reached(said: JsonObject): Array<EventItem> {
    const { begun, position } = this
    const gap = this.gapBefore(said)
    const cursor = this.move(positionOf(said))
    if (gap) return [{ _tag: "Gap", reason: gap, cursor }]
    return begun && cursor.position === position ? [] : [{ _tag: "Checkpoint", cursor }]
  }

  /** An event that was pushed, and has a position of its own. */
  pushed(event: JsonObject): Array<EventItem> {
    return this.take(event, positionOf(event))
  }

  /** A poll has one position, after all its events. Those before the last keep the old one, and their ids do the rest. */
  polled(result: JsonObject, events: ReadonlyArray<JsonObject>): Array<EventItem> {
    if (events.length === 0) return this.reached(result)
    const reason = this.gapBefore(result)
    const items: Array<EventItem> = reason ? [{ _tag: "Gap", reason, cursor: this.cursor }] : []
    const kept = Math.max(events.length, limits.eventBatch)
    events.forEach((event, n) =>
      items.push(...this.take(event, n === events.length - 1 ? positionOf(result) : this.position, kept))
    )
    return items
  }

  private gapBefore(said: JsonObject): string | undefined {
    const { away, position } = this
    this.begun = true
    this.away = false
    if (away && position === null) return "The subscription was interrupted, and the server cannot replay its events."
    return said.truncated === true ? "The server no longer has all the events since the cursor." : undefined
  }

  private take(event: JsonObject, position: string | null, kept: number = limits.eventBatch): Array<EventItem> {
    const occurrence = occurrenceOf(event, this.cursor.name)
    if (!occurrence)
      return [{ _tag: "Gap", reason: "The server sent an event without an id.", cursor: this.move(position) }]
    const { eventId } = occurrence
    if (this.seen.has(eventId))
      return position === this.position ? [] : [{ _tag: "Checkpoint", cursor: this.move(position) }]
    this.seen.add(eventId)
    for (const oldest of this.seen) {
      if (this.seen.size <= Math.max(kept, limits.rememberedEvents)) break
      this.seen.delete(oldest)
    }
    const seen = [...this.cursor.seen.slice(1 - Math.min(kept, limits.rememberedEvents)), eventId]
    this.cursor = { ...this.cursor, position, seen }
    return [{ ...occurrence, cursor: this.cursor }]
  }

  private move(position: string | null): EventCursor {
    return (this.cursor = { ...this.cursor, position })
  }
}
