import * as Predicate from "effect/Predicate"
import { type Remote, signInOf, withoutHostNames } from "#hosts/servers/entry"
import type { HostOAuth } from "#hosts/servers/types"
import type { Effectful } from "../attempt.js"
import type { OAuthOptions } from "../oauth/types.js"

interface Given<Auth> {
  readonly auth?: Auth | undefined
  readonly oauth?: boolean | (Effectful<OAuthOptions> & HostOAuth) | undefined
}

/** An entry's `auth` and `oauth` as `connect` takes them, from whichever host's names it has. */
export const credentialsIn = <Auth>(
  entry: Remote,
  { auth, oauth }: Given<Auth>
): { readonly auth: Auth | undefined; readonly oauth: false | Effectful<OAuthOptions> | undefined } => ({
  // Under `auth`, Cursor's configuration has an OAuth client.
  auth: Predicate.hasProperty(auth, "CLIENT_ID") ? undefined : auth,
  oauth: (oauth ?? entry.signsIn) && {
    ...signInOf(entry),
    ...(typeof oauth === "object" && oauth ? withoutHostNames(oauth) : {})
  }
})
