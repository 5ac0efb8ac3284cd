/** Reports keys of `oauth` that are no option, for the sake of callers without types. */
import * as Effect from "effect/Effect"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { invalidOption } from "#internal/protocol/errors"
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

const report = (key: string): Effect.Effect<void, InvalidOption> => {
  const nearest = known.reduce((best, name) => (likeness(key, name) > likeness(key, best) ? name : best))
  const unknown = `\`oauth.${key}\` is not an option`
  // A mistyped `account` or `issuer` would silently drop a safeguard. Any other key may be the application's own.
  return likeness(key, nearest) >= 0.5
    ? Effect.fail(invalidOption(`${unknown}. Did you mean \`${nearest}\`?`))
    : Effect.logWarning(`${unknown}, and is ignored. The options are ${known.join(", ")}.`)
}

export const checkKeys = (oauth: OAuthOptions): Effect.Effect<void, InvalidOption> =>
  Effect.forEach(
    Object.entries(oauth).filter(([key, value]) => value !== undefined && !known.includes(key)),
    ([key]) => report(key),
    { discard: true }
  )
