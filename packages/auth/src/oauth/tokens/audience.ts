/** Tells when a token was turned down because it was made out to someone else. Pure. */
import * as Encoding from "#compat/Encoding"
import * as Redacted from "effect/Redacted"
import * as Result from "#compat/Result"
import * as Schema from "#compat/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import { blanker } from "#internal/protocol/values/blank"
import { failure, plain, shown } from "../../internal/failure.js"
import { covers } from "../server/discovery.js"
import type { Demand } from "./challenge.js"
import type { SignIn } from "./records.js"

const Claims = Schema.fromJsonString(Schema.Struct({ aud: Schema.ArrayEnsure(Schema.String) }))

/** A JWT's audience. It is not verified, since it only words an error. */
const audienceOf = (token: string): ReadonlyArray<string> | undefined =>
  Result.getOrUndefined(Schema.decodeQuietly(Claims, Encoding.decodeBase64UrlString(token.split(".")[1] ?? "")))?.aud

/** What Auth0 gives when it is told no audience: an encrypted token that only it can read. */
const isEncrypted = (token: string): boolean => /^eyJ[\w-]+\.\.[\w-]+\.[\w-]+\.[\w-]+$/.test(token)

/** For a token that a new one would not improve on. */
export const wrongAudience = (
  { target, tokens }: SignIn,
  { description = "" }: Demand,
  status: number,
  server: URL
): Authorization | undefined => {
  if (tokens === undefined) return undefined
  const token = Redacted.value(tokens.access)
  const audience = audienceOf(token)
  const forOthers = audience?.every((name) => name !== target.resource && !covers(name, server)) ?? isEncrypted(token)
  if (!/\baud(ience)?\b/i.test(description) && !(status === 401 && forOthers)) return undefined
  const reason = description && ` (${plain(blanker([token])(description))})`
  const madeOut = audience ? `is made out to "${plain(audience.join(" "))}"` : "seems to be made out to someone else"
  return failure(
    `${shown(server)} turned down the token${reason}, which ${madeOut}. Some authorization servers, such as Auth0, ` +
      `have to be told the audience: set \`parameters\` to { audience: "${shown(target.resource ?? server)}" }. ` +
      "Others need the server's name in the `resource` option. Then sign in again",
    "wrong_audience"
  )
}
