/** Which authorization server to use, and whose word to take for its endpoints. */
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import * as Schema from "effect/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, plain } from "../../internal/failure.js"
import { unavailable } from "../../internal/http.js"
import { List, Metadata } from "../tokens/records.js"
import { vetted } from "./address.js"
import { firstDocument, pathOf } from "./documents.js"
import type { Env } from "./env.js"

export interface Issuer {
  readonly metadata: Metadata
  /** The issuer publishes nothing itself, so these endpoints are another's word, or a guess. */
  readonly hearsay?: boolean | undefined
}

/** How to choose among several. */
export interface Preference {
  /** The issuer of the stored sign-in. */
  readonly known: string | undefined
  /** Whether the grant can be run there. */
  fits(metadata: Metadata): boolean
}

/** A server could otherwise keep the client fetching for as long as it liked. */
export const maxListed = 8

/** With and without its final slash, an issuer has the same metadata addresses, and so the same owner. */
export const sameIssuer = (one: string, other: string): boolean => one.replace(/\/$/, "") === other.replace(/\/$/, "")

export const sameOrigin = (one: string, other: string): boolean =>
  URL.canParse(one) && URL.canParse(other) && new URL(one).origin === new URL(other).origin

export const spelt = (issuer: string): string => `"${plain(issuer.replace(/[?#].*/s, ""))}"`

const openIdUrls = (issuer: URL): Array<string> => [
  `${issuer.origin}/.well-known/openid-configuration${pathOf(issuer)}`,
  `${issuer.origin}${pathOf(issuer)}/.well-known/openid-configuration`
]

const metadataUrls = (issuer: URL): Array<string> => [
  `${issuer.origin}/.well-known/oauth-authorization-server${pathOf(issuer)}`,
  ...openIdUrls(issuer),
  // No standard has this form, but a server that is mounted under a path can serve no other.
  `${issuer.origin}${pathOf(issuer)}/.well-known/oauth-authorization-server`
]

const Pkce = Schema.Struct({ issuer: Schema.String, code_challenge_methods_supported: List })

/** Some servers state PKCE in their OpenID document alone. */
const withPkce = (env: Env, metadata: Metadata, at: URL, from: URL): Effect.Effect<Metadata> =>
  metadata.authorization_endpoint === undefined || metadata.code_challenge_methods_supported?.length
    ? Effect.succeed(metadata)
    : Effect.flatMap(firstDocument(env, openIdUrls(at), from, Pkce), Effect.fromResult).pipe(
        Effect.filterOrFail(({ issuer }) => sameIssuer(issuer, metadata.issuer)),
        Effect.map(({ code_challenge_methods_supported }) => ({ ...metadata, code_challenge_methods_supported })),
        Effect.orElseSucceed(() => metadata)
      )

/** What stands at an issuer's addresses, whichever issuer it names; or else what each address answered. */
export const publishedAt = (
  env: Env,
  issuer: string,
  from: URL
): Effect.Effect<Result.Result<Metadata, string>, Authorization> =>
  Effect.gen(function* () {
    const url = yield* Effect.fromResult(vetted(issuer, from, env.settings))
    const found = yield* firstDocument(env, metadataUrls(url), from, Metadata)
    if (Result.isFailure(found)) return found
    for (const [name, value] of Object.entries(found.success)) {
      if (name.endsWith("_endpoint")) yield* Effect.fromResult(vetted(String(value), url, env.settings))
    }
    return Result.succeed(yield* withPkce(env, found.success, url, from))
  })

/** The metadata, if it is that of the issuer whose addresses it was found at. */
export const ownedBy = (
  issuer: string,
  found: Result.Result<Metadata, string>
): Result.Result<Metadata, Authorization> => {
  if (Result.isFailure(found)) {
    const remedy = "If it stands under another path, set the `issuer` option to the issuer's whole address"
    return Result.fail(failure(`Found no authorization server metadata. Tried ${found.failure}. ${remedy}`))
  }
  const named = found.success.issuer
  if (sameIssuer(named, issuer)) return Result.succeed(found.success)
  return Result.fail(
    failure(
      `The authorization server's metadata names the issuer ${spelt(named)}, not ${spelt(issuer)}. ` +
        `If you trust that one, set the \`issuer\` option to ${spelt(named)}`,
      "issuer_mismatch"
    )
  )
}

/** The metadata of an issuer that `from` has named. */
export const discoverIssuer = (env: Env, issuer: string, from: URL): Effect.Effect<Metadata, Authorization> =>
  Effect.flatMap(publishedAt(env, issuer, from), (found) => Effect.fromResult(ownedBy(issuer, found)))

/** The metadata that one of the listed servers publishes in the name of `issuer`, as a gateway does. */
const claimedFor = (env: Env, issuer: string, listed: ReadonlyArray<string>): Effect.Effect<Metadata | undefined> =>
  Effect.firstSuccessOf(
    listed
      .slice(0, maxListed)
      .map((door) =>
        Effect.flatMap(publishedAt(env, door, env.settings.url), (found) => Effect.fromResult(ownedBy(issuer, found)))
      )
  ).pipe(Effect.orElseSucceed(() => undefined))

/** Whether the user, and every secret, would go to the issuer's own origin. */
const staysHome = (metadata: Metadata): boolean =>
  Object.entries(metadata).every(
    ([name, value]) =>
      !name.endsWith("_endpoint") || name === "registration_endpoint" || sameOrigin(String(value), metadata.issuer)
  )

/** Anyone can claim the name of the issuer in the options, so what it publishes itself comes first. */
export const pinnedIssuer = (
  env: Env,
  issuer: string,
  listed: ReadonlyArray<string>
): Effect.Effect<Issuer, Authorization> =>
  Effect.gen(function* () {
    const claim = yield* Effect.cached(claimedFor(env, issuer, listed))
    const other = failure(
      `The server names the issuer ${listed.map(spelt).join(", ")}, and the \`issuer\` option accepts no other ` +
        `than ${spelt(issuer)}`,
      "issuer_mismatch"
    )
    if (!listed.some((named) => sameOrigin(named, issuer)) && (yield* claim) === undefined) return yield* other
    const own = ownedBy(issuer, yield* publishedAt(env, issuer, env.settings.url))
    if (Result.isSuccess(own)) return { metadata: own.success }
    const claimed = yield* claim
    if (claimed === undefined) return yield* listed.some((named) => sameIssuer(named, issuer)) ? own.failure : other
    if (staysHome(claimed)) return { metadata: claimed, hearsay: true }
    return yield* failure(
      `The issuer ${spelt(issuer)} publishes no metadata of its own, and what is published in its name leads to ` +
        "another origin. The server's operator has to correct that",
      "issuer_mismatch"
    )
  })

/** The first of the listed servers at which the grant can be run; failing that, the first that answers. */
export const listedIssuer = (
  env: Env,
  listed: ReadonlyArray<string>,
  { fits, known }: Preference
): Effect.Effect<Issuer, Authorization> =>
  Effect.gen(function* () {
    const { client, url } = env.settings
    const usual = listed.filter((issuer) => known !== undefined && sameIssuer(issuer, known))
    const unfit: Array<Metadata> = []
    const errors: Array<Authorization> = []
    for (const issuer of [...new Set([...usual, ...listed])].slice(0, maxListed)) {
      const found = yield* Effect.result(discoverIssuer(env, issuer, url))
      if (Result.isSuccess(found)) {
        if (fits(found.success)) return { metadata: found.success }
        unfit.push(found.success)
        continue
      }
      errors.push(found.failure)
      // An outage must not hand one server's secret to the next, or move a sign-in there.
      if (found.failure.code === unavailable && (client?.secret !== undefined || usual.includes(issuer))) break
    }
    if (unfit[0] !== undefined) return { metadata: unfit[0] }
    return yield* failure(errors.map(({ message }) => message).join(". "), errors.find(({ code }) => code)?.code)
  })
