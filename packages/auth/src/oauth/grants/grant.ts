/** A way of getting tokens, and the choice of what to ask it for. */
import * as Effect from "effect/Effect"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, shown } from "../../internal/failure.js"
import type { Discovered } from "../server/discovery.js"
import { generateKey } from "../server/dpop.js"
import { scopeList, type Settings } from "../options/options.js"
import type { SignIn, Target } from "../tokens/records.js"

export interface Grant {
  /** Who has to act: nobody, a person here and now, or a person elsewhere, through `begin` and `finish`. */
  readonly needs: "nobody" | "person" | "elsewhere"
  obtain(target: Target): Effect.Effect<SignIn, Authorization>
}

/** Whether stored credentials are for the issuer and resource that the server names now. */
export const isBoundTo = ({ target }: SignIn, { metadata, resource }: Discovered): boolean =>
  target.metadata.issuer === metadata.issuer && target.resource === resource

/** Never fewer than before, or each step up would lose what the last one gained. */
const scopesToAsk = (
  settings: Settings,
  found: Discovered,
  before: SignIn | undefined,
  demanded: ReadonlyArray<string>,
  forPerson: boolean
): ReadonlyArray<string> => {
  const named = scopeList(before?.target.scopes, before?.wanted, settings.scopes ?? found.suggestedScopes, demanded)
  // A request that names no scope gets the server's defaults, and one that names any no longer does.
  const defaults = named.length > 0 && before?.target.scopes.length === 0 ? before.tokens?.scopes : undefined
  const scopes = scopeList(defaults, named)
  // Alone, `offline_access` would take the place of the server's default scopes.
  const offline = forPerson && scopes.length > 0 && found.metadata.scopes_supported?.includes("offline_access")
  return offline ? scopeList(scopes, "offline_access") : scopes
}

export const targetOf = (
  settings: Settings,
  found: Discovered,
  stored: SignIn | undefined,
  demanded: ReadonlyArray<string>,
  forPerson: boolean
): Effect.Effect<Target, Authorization> =>
  Effect.gen(function* () {
    const { metadata, resource } = found
    const known = stored?.identity.id === settings.client?.id ? stored?.target.metadata.issuer : undefined
    if (known !== undefined && known !== metadata.issuer && settings.issuer === undefined) {
      return yield* failure(
        `The server now names the issuer ${shown(metadata.issuer)}, and \`client\` belongs to ${shown(known)}. ` +
          "If the client is registered with the new one too, say so with the `issuer` option",
        "issuer_mismatch"
      )
    }
    const before = stored && isBoundTo(stored, found) ? stored : undefined
    const scopes = scopesToAsk(settings, found, before, demanded, forPerson)
    const bound = settings.dpop ?? (found.needsDpop || before?.target.dpopKey !== undefined)
    return { metadata, resource, scopes, dpopKey: bound ? yield* generateKey : undefined }
  })

/** When the endpoints were only guessed, their refusal is the lesser half of the story. */
export const explained =
  ({ guessed }: Discovered) =>
  (error: Authorization): Authorization =>
    guessed === undefined
      ? error
      : failure(`${error.message}. The server may not use OAuth: it has no metadata at ${guessed}`, error.code)
