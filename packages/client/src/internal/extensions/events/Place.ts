/** Where a subscription stands. It drops the events that it has seen, and says when some may have been missed. */
import * as Result from "#compat/Result"
import type { InvalidOption } from "../../../McpError.js"
import { gapFor, type Loss } from "../../listener/gaps.js"
import { invalidOption } from "../../protocol/errors.js"
import { spelled } from "../../protocol/values/largeIntegers.js"
import { limits } from "../../protocol/limits.js"
import { canonical, objectOr } from "../../protocol/messages.js"
import { checksum, shown } from "../../protocol/values/text.js"
import type { EventCursor, EventItem, JsonObject } from "../../protocol/types.js"
import { occurrenceOf, positionOf } from "./data.js"

type Subject = Pick<EventCursor, "arguments" | "name">

const unusable = (message: string) => Result.fail(invalidOption(message))

/** Checks a cursor, which has usually been through a file. */
export const parseCursor = (
  given: unknown,
  subject: Subject
): Result.Result<EventCursor | undefined, InvalidOption> => {
  if (given === undefined || given === null) return Result.succeed(undefined)
  if (typeof given === "string") return unusable("The cursor is text. Give the object that JSON.parse makes of it.")
  const { arguments: args, name, position, seen, sums, version } = objectOr(given)
  if (typeof version === "number" && version > 1) {
    return unusable(`The cursor has format ${version}, and this release reads format 1. Upgrade.`)
  }
  if (version !== 1 || !Array.isArray(seen) || (position !== null && typeof position !== "string")) {
    return unusable("This is not a cursor of events. Give the cursor member of an item, unchanged.")
  }
  const isSame = [spelled(subject.arguments), subject.arguments].map(canonical).includes(canonical(args))
  return name === subject.name && isSame
    ? Result.succeed({ ...subject, version, position, seen: seen.map(String), sums: Array.isArray(sums) ? sums : [] })
    : unusable(`The cursor is from a subscription to ${shown(name)} with another name or other arguments.`)
}

/** Stands for an event's content, so that a replay can be told from a new event under an old id. */
const sumOf = ({ data, timestamp }: { readonly data: JsonObject; readonly timestamp: string }): number =>
  checksum(
    Result.getOrElse(
      Result.try(() => canonical([timestamp, data])),
      () => timestamp
    )
  )

export class Place {
  /** The server has taken the subscription up at some time. */
  begun = false
  private cursor: EventCursor
  /** The sum of each event by its id. A cursor may have only the id. */
  private readonly seen: Map<string, number | null>
  /** There has been a time, since the subscription first began, in which nobody was listening. */
  private away: boolean
  /** A gap has said, since it was last away, that events may be repeated. */
  private doubted = false

  constructor(subject: Subject, saved: EventCursor | undefined) {
    const seen = saved?.seen ?? []
    const sums = seen.map((_, n) => (typeof saved?.sums?.[n] === "number" ? saved.sums[n] : null))
    // Plain JSON, so that it is the same after any way of storing it.
    const args = objectOr(spelled(subject.arguments))
    this.cursor = { version: 1, ...subject, arguments: args, position: saved?.position ?? null, seen, sums }
    this.seen = new Map(seen.map((id, n) => [id, sums[n] ?? null]))
    this.away = saved !== undefined
  }

  gap(loss: Loss): EventItem {
    return { _tag: "Gap", reason: gapFor(loss).params.reason, cursor: this.cursor }
  }

  get position(): string | null {
    return this.cursor.position
  }

  broke(): void {
    this.away ||= this.begun
    this.doubted = false
  }

  /** The server has taken the subscription up, or says where it stands. */
  reached(said: JsonObject): Array<EventItem> {
    const { begun, position } = this
    const loss = this.lossBefore(said)
    const cursor = this.move(positionOf(said))
    if (loss) return [this.gap(loss)]
    return begun && cursor.position === position ? [] : [{ _tag: "Checkpoint", cursor }]
  }

  /** An event that was pushed, and has a position of its own. */
  pushed(event: JsonObject): Array<EventItem> {
    return this.take(event, positionOf(event))
  }

  /** A poll has one position, after all its events. Those before the last keep the old one, and their ids do the rest. */
  polled(result: JsonObject, events: ReadonlyArray<JsonObject>): Array<EventItem> {
    if (events.length === 0) return this.reached(result)
    const loss = this.lossBefore(result)
    const items = loss ? [this.gap(loss)] : []
    const kept = Math.max(events.length, limits.eventBatch)
    events.forEach((event, n) =>
      items.push(...this.take(event, n === events.length - 1 ? positionOf(result) : this.position, kept))
    )
    return items
  }

  private lossBefore(said: JsonObject): Loss | undefined {
    const isInterrupted = this.away && this.position === null
    this.begun = true
    this.away = false
    if (!isInterrupted && said.truncated !== true) return undefined
    // The server may have begun its ids again, so an id alone no longer shows a replay.
    for (const [id, sum] of this.seen) if (sum === null) this.seen.delete(id)
    this.doubted = true
    return { _tag: isInterrupted ? "EventsInterrupted" : "EventsTruncated" }
  }

  private take(event: JsonObject, position: string | null, kept: number = limits.eventBatch): Array<EventItem> {
    const occurrence = occurrenceOf(event, this.cursor.name)
    if (!occurrence)
      return (this.move(position), [this.gap({ _tag: "Unreadable", cause: "The server sent an event without an id." })])
    const { eventId } = occurrence
    const [sum, earlier] = [sumOf(occurrence), this.seen.get(eventId)]
    if (earlier === sum || earlier === null)
      return position === this.position ? [] : [{ _tag: "Checkpoint", cursor: this.move(position) }]
    const gaps = earlier === undefined || this.doubted ? [] : [this.gap({ _tag: "EventIdReused" })]
    this.doubted ||= gaps.length > 0
    this.seen.delete(eventId)
    this.seen.set(eventId, sum)
    for (const oldest of this.seen.keys()) {
      if (this.seen.size <= Math.max(kept, limits.rememberedEvents)) break
      this.seen.delete(oldest)
    }
    const { seen, sums = [] } = this.cursor
    const from = 1 - Math.min(kept, limits.rememberedEvents)
    this.cursor = { ...this.cursor, position, seen: [...seen.slice(from), eventId], sums: [...sums.slice(from), sum] }
    return [...gaps, { ...occurrence, cursor: this.cursor }]
  }

  private move(position: string | null): EventCursor {
    return (this.cursor = { ...this.cursor, position })
  }
}
