/** Whose a sign-in is. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Redacted from "effect/Redacted"
import * as Schema from "#compat/Schema"
import { digest } from "../../internal/digest.js"
import type { SignIn } from "./records.js"

const Claim = Schema.optional(Schema.Unknown)

/** One person may belong to several tenants or organizations, and is another user in each. */
const Claims = Schema.Struct({ sub: Schema.NonEmptyString, iss: Claim, tid: Claim, org_id: Claim })

const decodeClaims = Schema.decodeUnknownOption(Schema.fromJwtPart(Claims))

/** The user that a JWT names. Some servers name the client there, for all its users alike. */
export const subjectOf = (jwt: unknown, clientId: string): string | undefined =>
  decodeClaims(typeof jwt === "string" ? jwt.split(".")[1] : undefined).pipe(
    Option.filter(({ sub }) => sub !== clientId),
    Option.map(({ iss, org_id, sub, tid }) => JSON.stringify([iss, sub, tid, org_id])),
    Option.getOrUndefined
  )

/** The user of a live sign-in has granted more. */
const isStepUp = ({ target, tokens }: SignIn, { target: next }: SignIn): boolean =>
  tokens !== undefined &&
  target.metadata.issuer === next.metadata.issuer &&
  next.scopes.length > target.scopes.length &&
  target.scopes.every((scope) => next.scopes.includes(scope))

/**
 * Gives a sign-in its `id`, which refreshes and step-ups then carry on. Where no token shows the user, it might be anyone, so the
 * token itself decides. Every process comes to the same id for a record that was stored without one.
 */
export const identified = (signIn: SignIn, before?: SignIn): Effect.Effect<SignIn> => {
  const { id, identity, target, tokens } = signIn
  if (id !== undefined || tokens === undefined) return Effect.succeed(signIn)
  const access = Redacted.value(tokens.access)
  const subject = subjectOf(access, identity.id) ?? tokens.subject
  if (subject === undefined && before?.id && isStepUp(before, signIn))
    return Effect.succeed({ ...signIn, id: before.id })
  const user = subject ?? [access, tokens.issuedAt]
  return Effect.map(digest(target.metadata.issuer, target.resource, target.parameters ?? "", user), (id) => ({
    ...signIn,
    id
  }))
}
