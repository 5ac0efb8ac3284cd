/** One server's tools and instructions: as it last listed them, and as the catalog has them. */
import * as Effect from "#compat/Effect"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { isSameJson, readJson, writeJson } from "#internal/protocol/values/json"
import { blanker } from "#internal/protocol/values/blank"
import type { ServerDescription, Tool } from "#internal/protocol/types"
import type { Listing, Saved } from "./catalog.js"
import { afterListing, byOwnName, changesBetween, isSameDefinition, listingIn } from "./pin.js"
import type { Slot } from "./slots.js"
import { boundedInstructions } from "../instructions.js"
import type { ToolChange } from "../types.js"

const blanked = (tools: ReadonlyArray<Tool>, secrets: ReadonlyArray<string>): ReadonlyArray<Tool> => {
  if (secrets.length === 0) return tools
  const blank = blanker(secrets, 8)
  return readJson(writeJson(tools, (_, value) => (typeof value === "string" ? blank(value) : value)))
}

const isSame = (a: unknown, b: unknown): boolean => writeJson(a) === writeJson(b)

/** A server that has no pins of its own takes those of its name. They say nothing of what it lists. */
const startingFrom = ({ named, pin }: Slot, saved: Saved | undefined): Saved | undefined =>
  pin && named && !saved?.pinned ? { ...listingIn(named, true), settings: "", pinned: true } : saved

export class Definitions {
  /** `undefined` until the server, or the catalog, has said. */
  listed: Listing | undefined
  private named: ReadonlyMap<string, Tool> = new Map()
  private pins: ReadonlyMap<string, Tool> = new Map()
  /** What `changes` last showed, which is what a person has seen. */
  private shown: Listing | undefined
  private lastInstructions: { readonly given: string; readonly clean: string | undefined } | undefined

  constructor(
    private readonly server: string,
    private readonly slot: Slot | undefined
  ) {
    const saved = slot && startingFrom(slot, slot.saved)
    if (!saved) return
    this.keep(slot, saved)
    const listing = listingIn(saved, slot.pin)
    if (listing.settings === slot.settings && listing.user === slot.user) this.list(listing)
  }

  get isKept(): boolean {
    return this.slot !== undefined
  }

  find(name: string): Tool | undefined {
    return this.named.get(name)
  }

  /** In a list that is not the group's, and is not kept. */
  findIn(tools: ReadonlyArray<Tool>, name: string): Tool | undefined {
    return byOwnName(blanked(tools, this.slot?.secrets ?? [])).get(name)
  }

  /** Whether `pin` keeps this definition from running. */
  isHeld(tool: Tool): boolean {
    const pinned = this.pins.get(tool.name)
    return this.slot?.pin === true && !(pinned && isSameDefinition(pinned, tool))
  }

  /**
   * A changed description may be an attack on the model, so until it is accepted the model sees the old one. If that was
   * listed under other settings or for another user, it sees none.
   */
  offered(tool: Tool): Tool | undefined {
    if (!this.isHeld(tool)) return tool
    return this.arePinsOurs ? this.pins.get(tool.name) : undefined
  }

  /** What may be given to a model, by the same rule. */
  get instructions(): string | undefined {
    const [now, pinned] = [this.listed?.instructions, this.slot?.saved?.instructions]
    if (!this.slot?.pin || now === undefined || now === pinned) return now
    return this.arePinsOurs ? pinned : undefined
  }

  private get arePinsOurs(): boolean {
    const { listed, slot } = this
    return slot?.saved?.settings === slot?.settings && slot?.saved?.user === listed?.user
  }

  /** Takes in what the server has just listed, and says whether anything is now offered differently. */
  take(
    tools: ReadonlyArray<Tool>,
    described: ServerDescription,
    user: string | undefined,
    token: string | undefined
  ): Effect.Effect<boolean, InvalidOption> {
    return Effect.gen({ self: this }, function* () {
      const { listed, pins, server, slot } = this
      const settings = slot?.settings ?? ""
      const secrets = slot ? [...slot.secrets, ...(token ? [token] : [])] : []
      // A tool that has not changed stays the object that it was, which later comparisons see at a glance.
      const known = (tool: Tool): Tool => {
        const before = this.named.get(tool.name)
        return before && isSameJson(before, tool) ? before : tool
      }
      const instructions = this.cleaned(described.instructions ?? "", secrets)
      const now: Listing = {
        server,
        settings,
        capabilities: Object.keys(described.capabilities),
        tools: blanked(tools, secrets).map(known),
        ...(user && { user }),
        ...(instructions && { instructions })
      }
      if (slot) yield* Effect.andThen(this.save(slot, now), this.saveName(slot, false))
      if (isSameJson(listed, now)) return slot?.pin === true && !isSame([...pins], [...this.pins])
      this.list(now)
      return true
    })
  }

  changes(): Array<ToolChange> {
    const { listed, slot } = this
    const changes = slot?.pin && slot.saved && listed ? changesBetween(slot.saved, listed) : []
    this.shown = changes.length > 0 ? listed : undefined
    return changes
  }

  /** Accepts what was shown, if anything was: the server may have changed again while a person read it. */
  accept(): Effect.Effect<void, InvalidOption> {
    return Effect.gen({ self: this }, function* () {
      const { slot } = this
      const accepted = this.shown ?? this.listed
      if (slot && accepted) {
        const next = (saved: Saved | undefined) =>
          slot.pin || saved?.pinned ? { ...accepted, pinned: true } : accepted
        this.keep(slot, yield* slot.catalog.update(slot.key, next))
        yield* this.saveName(slot, true)
      }
      this.shown = undefined
    })
  }

  /** A server gives them once for a connection, so a token in them may have been replaced since they were first blanked. */
  private cleaned(given: string, secrets: ReadonlyArray<string>): string | undefined {
    if (this.lastInstructions?.given !== given)
      this.lastInstructions = { given, clean: boundedInstructions(blanker(secrets, 8)(given)) }
    return this.lastInstructions.clean
  }

  /** An entry that differs from the list is read again, since another process may have accepted. */
  private save(slot: Slot, now: Listing): Effect.Effect<void, InvalidOption> {
    const next = (saved: Saved | undefined): Saved => {
      const after = afterListing(startingFrom(slot, saved ?? slot.saved), now, slot.pin)
      return saved && isSame(saved, after) ? saved : after
    }
    if (slot.saved && isSame(listingIn(slot.saved, slot.pin), now) && (slot.saved.pinned || !slot.pin))
      return Effect.void
    return Effect.matchEffect(slot.catalog.update(slot.key, next), {
      onSuccess: (saved) => Effect.sync(() => this.keep(slot, saved)),
      // A first list that cannot be pinned must not be trusted. Any other can go on without the catalog.
      onFailure: (error) => (slot.pin && !slot.saved ? Effect.fail(error) : Effect.logWarning(error.message))
    })
  }

  /** The name gets the first pins that any of its servers has, and after that what is accepted. */
  private saveName(slot: Slot, isAccepted: boolean): Effect.Effect<void> {
    return Effect.suspend(() => {
      const { catalog, nameKey, saved } = slot
      if (!saved?.pinned || (slot.named && !isAccepted)) return Effect.void
      const pins = { ...listingIn(saved, true), pinned: true }
      return Effect.matchEffect(
        catalog.update(nameKey, (named) => (isAccepted ? pins : (named ?? pins))),
        {
          onSuccess: (named) => Effect.sync(() => void (slot.named = named)),
          onFailure: ({ message }) => Effect.logWarning(message)
        }
      )
    })
  }

  private keep(slot: Slot, saved: Saved): void {
    slot.saved = saved
    this.pins = byOwnName(saved.tools)
  }

  private list(listed: Listing): void {
    this.listed = listed
    this.named = byOwnName(listed.tools)
  }
}
