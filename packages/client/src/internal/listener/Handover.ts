import { objectOr } from "../protocol/messages.js"
import type { Notification } from "../protocol/types.js"
import { encode } from "../protocol/errors.js"
import * as Result from "#compat/Result"

/** An event without the `_meta` that names its stream. */
const contentOf = ({ method, params }: Notification): string =>
  Result.getOrElse(encode({ method, ...objectOr(params), _meta: undefined }), () => method)

/**
 * A stateless stream cannot change its filter, so another takes its place, and for a moment both are open. Neither has
 * event ids, so an event that comes on both is known by its content. Pure.
 */
export class Handover {
  /** For each content: how many more came on the old stream than on the new. */
  private readonly lead = new Map<string, number>()
  /** What came on the old stream before the new one was acknowledged, and so may have come on it alone. */
  private readonly early = new Set<string>()
  private acknowledged = false
  private guessed = false

  /** `removed` are the resources that the new filter leaves out. */
  constructor(private readonly removed: ReadonlySet<unknown>) {}

  acknowledge(): void {
    this.acknowledged = true
  }

  /** Each says whether to hand the event on. */
  fromOld(event: Notification): boolean {
    if (this.removed.has(objectOr(event.params).uri)) return false
    const content = contentOf(event)
    if (!this.acknowledged) this.early.add(content)
    return this.count(content, 1) > 0
  }

  fromNew(event: Notification): boolean {
    const content = contentOf(event)
    const isNew = this.count(content, -1) < 0
    this.guessed ||= !isNew && this.early.has(content)
    return isNew
  }

  /** When the old stream is closed: every copy has met its twin, and none was matched by a guess. */
  get isExact(): boolean {
    return !this.guessed && [...this.lead].every(([content, lead]) => lead <= 0 || this.early.has(content))
  }

  private count(content: string, change: number): number {
    const lead = (this.lead.get(content) ?? 0) + change
    if (lead === 0) this.lead.delete(content)
    else this.lead.set(content, lead)
    return lead
  }
}
