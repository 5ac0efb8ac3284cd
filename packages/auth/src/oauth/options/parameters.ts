/** Which sign-ins the `parameters` option keeps apart. */
import * as Effect from "effect/Effect"
import { digest } from "../../internal/digest.js"

/** These shape the page or the token's life. Any other may choose a user, a tenant or what is granted. */
const neutral = ["access_type", "approval_prompt", "display", "max_age", "nonce", "prompt", "state", "ui_locales"]

const forAudience = "audience:"

/** Empty if none of them matters. A value may be a secret, so only a digest is stored. */
export const parametersIdOf = (parameters: Readonly<Record<string, string>> = {}): Effect.Effect<string> => {
  const names = Object.keys(parameters)
    .filter((name) => parameters[name] && !neutral.includes(name))
    .sort()
  if (names.length === 0) return Effect.succeed("")
  const prefix = names.join() === "audience" ? forAudience : ""
  return Effect.map(digest(...names.map((name) => [name, String(parameters[name])])), (hash) => prefix + hash)
}

/**
 * Whether a sign-in that was `stored` with some parameters will do for the `wanted` ones. An audience only names the
 * server, so it need not be given again. A record that does not say is for whoever uses it first.
 */
export const willDo = (stored: string | undefined, wanted: string): boolean =>
  stored === undefined || stored === wanted || (wanted === "" && stored.startsWith(forAudience))
