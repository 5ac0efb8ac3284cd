/** Forgets an account's sign-in, and revokes every token of it that may still be good. */

import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type { Authorization } from "effect-mcp-client/McpError"
import { willDo } from "../options/parameters.js"
import { revoke } from "../server/endpoint.js"
import type { Env } from "../server/env.js"
import { forget } from "../server/registration.js"
import { refusesClient } from "../server/wayOut.js"
import type { Ledger } from "./ledger.js"
import type { Replaced, SignIn } from "./records.js"
import { damaged } from "./slots.js"
import type { Vault } from "./vault.js"

/** `forgotten`: gone from the store, but the authorization server did not confirm a revocation. */
export type SignOut = "revoked" | "forgotten" | "not-signed-in"

/** Tokens in use, or replaced ones. */
type Issued = Omit<Replaced, "by"> & Partial<Pick<Replaced, "by">>

/** A server may refuse to revoke a refresh token that was spent, and a client that it has forgotten has no tokens. */
const wasDead = ({ by, identity }: Issued, { code }: Authorization): boolean =>
  by === "refresh" || (by === "sign-in" && identity.source === "registration" && refusesClient(code))

/** Whether the tokens are known to be of no more use. */
const revokeBoth = (given: Env, issued: Issued): Effect.Effect<boolean> =>
  Effect.gen(function* () {
    const { identity, metadata, tokens } = issued
    if (metadata.revocation_endpoint === undefined) return false
    // The secret in the options is for one issuer, which an earlier sign-in may not have had.
    const mayProve = identity.source === "options" && (yield* Effect.isSuccess(given.binding.admit(metadata.issuer)))
    const settings = mayProve ? given.settings : { ...given.settings, client: undefined }
    const env: Env = { ...given, settings, habits: new Map([[metadata.issuer, tokens.habits ?? {}]]) }
    const confirmed = Effect.match({
      onSuccess: () => true,
      onFailure: (error: Authorization) => wasDead(issued, error)
    })
    const access = yield* confirmed(revoke(env, metadata, identity, tokens.access, "access_token"))
    // Many servers cannot revoke an access token. The refresh token is the one that lasts, so it decides.
    if (tokens.refresh === undefined) return access
    return yield* confirmed(revoke(env, metadata, identity, tokens.refresh, "refresh_token"))
  })

/** With a `resource` or `parameters` in the options, only their sign-in ends. */
export const signOut = (env: Env, vault: Vault, ledger: Ledger): Effect.Effect<SignOut, Authorization> =>
  Effect.gen(function* () {
    const { parametersId, resource } = env.settings
    const ends = ({ target }: SignIn) =>
      (resource === undefined || (resource || undefined) === target.resource) &&
      (parametersId === "" || willDo(target.parameters, parametersId))
    const ended = yield* vault.changing(
      Effect.gen(function* () {
        const stored = yield* Effect.result(ledger.all)
        if (Result.isFailure(stored) && stored.failure.code !== damaged) return yield* stored.failure
        const all = Result.getOrElse(stored, () => [])
        const [rest, ending] = [all.filter((one) => !ends(one)), all.filter(ends)]
        yield* Effect.andThen(vault.pending.remove, ledger.keepOnly(rest))
        return Result.isSuccess(stored) ? ending : undefined
      })
    )
    if (ended === undefined) return "forgotten"
    const held = ended.flatMap(({ identity, target, tokens }) =>
      tokens ? [{ metadata: target.metadata, identity, tokens }] : []
    )
    const replaced = ended.flatMap((signIn) => signIn.replaced ?? [])
    const confirmed = yield* Effect.forEach([...held, ...replaced], (issued) => revokeBoth(env, issued), {
      concurrency: "unbounded"
    })
    // A lone user gets a clean start, whatever has become of the registration. Accounts share theirs.
    if (!vault.account)
      yield* Effect.forEach(ended, ({ identity, target }) => Effect.ignore(forget(vault, target, identity)))
    if (held.length === 0) return "not-signed-in"
    return confirmed.every(Boolean) ? "revoked" : "forgotten"
  })
