/** Each server's client is made as `connect` makes it. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { makeEntries } from "#internal/assembly/GroupEntry"
import { signInOf, withoutHostNames } from "#hosts/servers/entry"
import { sourceOf } from "#hosts/servers/source"
import type { Reach } from "#node/servers/group"
import { misconfigured } from "../client/misuse.js"
import { open } from "../client/open.js"
import type { Command, Options } from "../client/types.js"
import type { Platform } from "../Platform.js"
import type { ServerEntry, ServersOptions } from "./types.js"

const client = (platform: Platform, target: string | Command, options: Options) =>
  Effect.suspend(() => misconfigured(target, options) ?? open(platform, target, options))

/** For one group. */
export const reach = (
  platform: Platform,
  { onNotification, serverOptions, signal, ...shared }: ServersOptions
): Reach<ServerEntry> => {
  const asEntry = makeEntries()
  return (name, entry, given) => {
    const extra = serverOptions?.(name)
    if ("command" in entry) {
      const { url, ...all } = { url: undefined, ...shared, ...given, ...entry, ...extra }
      return sourceOf(all, client(platform, all, all))
    }
    const all = { ...shared, ...given, url: entry.url, headers: entry.headers, ...extra }
    const own = typeof all.oauth === "object" && all.oauth ? withoutHostNames(all.oauth) : {}
    const oauth = (all.oauth ?? entry.signsIn) && { ...signInOf(entry), ...own }
    // Under `auth`, Cursor's configuration has an OAuth client.
    const auth = Predicate.hasProperty(all.auth, "CLIENT_ID") ? undefined : all.auth
    const remote = { ...all, auth, oauth }
    return sourceOf(all, asEntry(name, remote, client(platform, entry.url, remote)))
  }
}
