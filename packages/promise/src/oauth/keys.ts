/** Reports keys of `oauth` that are no option, for the sake of callers without types. */
import * as Effect from "effect/Effect"
import type { OAuthOptions } from "./types.js"

type KeyOf<A> = A extends unknown ? keyof A : never

const known = Object.keys({
  account: true,
  assertion: true,
  assumePkce: true,
  client: true,
  clientMetadata: true,
  clientMetadataUrl: true,
  dpop: true,
  file: true,
  grant: true,
  identityProvider: true,
  issuer: true,
  onCode: true,
  open: true,
  parameters: true,
  redirectUri: true,
  requireAccount: true,
  resource: true,
  scopes: true,
  signInTimeout: true,
  store: true,
  unsafeAllowHttp: true,
  unsafeAllowPrivateAddresses: true
} satisfies Record<KeyOf<OAuthOptions>, true>)

const pairsOf = (name: string): ReadonlyArray<string> => {
  const letters = ` ${name.toLowerCase().replace(/[_-]/g, "")} `
  return Array.from(letters.slice(1), (letter, index) => letters.charAt(index) + letter)
}

/** From 0 to 1: the share of neighbouring letters that two names have in common. */
const likeness = (one: string, other: string): number => {
  const [ours, theirs] = [pairsOf(one), pairsOf(other)]
  return (2 * ours.filter((pair) => theirs.includes(pair)).length) / (ours.length + theirs.length)
}

/** Never an error: an application may keep keys of its own here, and some look like an option, as `clientId` does. */
const report = (key: string): Effect.Effect<void> => {
  const nearest = known.reduce((best, name) => (likeness(key, name) > likeness(key, best) ? name : best))
  const hint = likeness(key, nearest) >= 0.5 ? `Did you mean \`${nearest}\`?` : `The options are ${known.join(", ")}.`
  return Effect.logWarning(`\`oauth.${key}\` is not an option, and is ignored. ${hint}`)
}

export const checkKeys = (oauth: OAuthOptions): Effect.Effect<void> =>
  Effect.forEach(
    Object.entries(oauth).filter(([key, value]) => value !== undefined && !known.includes(key)),
    ([key]) => report(key),
    { discard: true }
  )
