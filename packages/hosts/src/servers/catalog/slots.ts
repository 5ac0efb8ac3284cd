/** Where in a catalog a server's entry and its pins are kept, and whose the entry is. */
import type * as Context from "effect/Context"
import * as Effect from "#compat/Effect"
import * as Encoding from "#compat/Encoding"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { limits } from "#internal/protocol/limits"
import type { Catalog, Saved } from "./catalog.js"
import { withoutConnecting } from "../opening.js"
import type { Source } from "../source.js"

export interface Slot {
  readonly catalog: Catalog
  readonly pin: boolean
  readonly key: string
  /** Under it are the last pins of any server with this name and account, so that a new version or URL starts from them. */
  readonly nameKey: string
  readonly settings: string
  readonly secrets: ReadonlyArray<string>
  /** As a listing has it. `null` if it could not be found out. */
  readonly user: string | undefined | null
  /** The entry, as last read or written. */
  saved: Saved | undefined
  /** The pins under `nameKey`, likewise. */
  named: Saved | undefined
}

const digest = async (text: string): Promise<string> =>
  Encoding.encodeHex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)), 0, 16))

const keysOf = async (name: string, { place, settings }: Source, account: unknown) => ({
  key: await digest(JSON.stringify([name, JSON.stringify([place, account])])),
  nameKey: await digest(JSON.stringify({ name, account })),
  settings: await digest(JSON.stringify([place, account]) + settings)
})

/** Pins under another key: from before the entry had its account, or from before there was a record by name. */
const earlierPins = (catalog: Catalog, name: string, source: Source): Effect.Effect<Saved | undefined, InvalidOption> =>
  Effect.gen(function* () {
    // Those that a search finds do not say whose they are, so no account takes them.
    if (!source.account) return (yield* catalog.named?.(name) ?? Effect.succeed([])).findLast(({ pinned }) => pinned)
    const { key, nameKey } = yield* Effect.promise(() => keysOf(name, source, undefined))
    return (yield* catalog.read([key, nameKey])).find((saved) => saved?.pinned)
  })

const userOf = (name: string, source: Source, shared: Context.Context<never>): Effect.Effect<Slot["user"]> =>
  withoutConnecting(name, source, shared, ({ identity }) => identity.user).pipe(
    Effect.timeout(limits.asideTimeout),
    Effect.orElseSucceed(() => null)
  )

/** Reads the catalog once, however many servers there are. */
export const slotsIn = (
  catalog: Catalog,
  pin: boolean,
  servers: ReadonlyArray<readonly [string, Source]>,
  shared: Context.Context<never>
): Effect.Effect<Array<Slot>, InvalidOption> =>
  Effect.gen(function* () {
    const places = yield* Effect.promise(() =>
      Promise.all(servers.map(async (server) => [server, await keysOf(...server, server[1].account)] as const))
    )
    const entries = yield* catalog.read([
      ...places.map(([, { key }]) => key),
      ...(pin ? places.map(([, { nameKey }]) => nameKey) : [])
    ])
    const slotOf = ([[name, source], place]: (typeof places)[number], index: number) =>
      Effect.gen(function* () {
        const saved = entries[index]
        const named = entries[places.length + index]
        const earlier = pin && !named && !saved?.pinned ? yield* earlierPins(catalog, name, source) : undefined
        const user = saved && source.hasHiddenUser ? yield* userOf(name, source, shared) : undefined
        return { ...place, secrets: source.secrets, catalog, pin, user, saved, named: named ?? earlier }
      })
    return yield* Effect.atOnce(places, slotOf, 16)
  })
