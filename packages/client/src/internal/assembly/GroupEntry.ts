/** Tells a Layer of credentials which entry of a group it is built for, since two entries may have one URL. */
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import { objectOr } from "../protocol/messages.js"

export interface GroupEntry {
  readonly name: string
  readonly server: string
  /** The folder whose own entry it is. Another project's entry of that name may be for another user. */
  readonly project?: string | undefined
  /** Whether another entry would find the same stored sign-in. */
  readonly hasTwin: Effect.Effect<boolean>
}

export const GroupEntry: Context.Service<GroupEntry, GroupEntry> = Context.Service("effect-mcp-client/GroupEntry")

/** The URLs that differ only in what this leaves out have one sign-in. */
export const serverAt = (url: URL): string => url.origin + url.pathname.replace(/\/+$/, "") + url.search

interface Place {
  readonly server: string
  readonly store: unknown
  readonly resource: unknown
}

/** Where an entry keeps its sign-in, unless it has none or names its account. */
const placeOf = (options: object): Place | undefined => {
  const { account, auth, oauth, url } = objectOr(options)
  const own = objectOr(oauth)
  const signsIn = oauth || (auth && !("token" in objectOr(auth)))
  return signsIn && !account && !own.account && URL.canParse(String(url))
    ? { server: serverAt(new URL(String(url))), store: own.store ?? own.file, resource: own.resource }
    : undefined
}

/** Without a `resource`, the sign-in for any will do. */
const overlap = (one: Place, other: Place): boolean =>
  one.server === other.server &&
  one.store === other.store &&
  (one.resource === other.resource || one.resource === undefined || other.resource === undefined)

/** `options` are those that `open` makes the entry's client with. */
export type AsEntry = <A, E, R>(name: string, options: object, open: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

/** For one group. */
export const makeEntries = (): AsEntry => {
  const places = new Map<string, Place>()
  return (name, options, open) => {
    const place = placeOf(options)
    if (place === undefined) return open
    places.set(name, place)
    const hasTwin = Effect.sync(() => [...places].some(([other, at]) => other !== name && overlap(place, at)))
    return Effect.provideService(open, GroupEntry, { name, server: place.server, hasTwin })
  }
}
