/**
 * An authorization server that does not know the client, or its redirect address, shows the user an error page and never
 * calls back. Asking for that page ourselves is the only way to tell this from a user who has walked away.
 */
import * as Effect from "#compat/Effect"
import * as oauth from "oauth4webapi"
import type { Target } from "../tokens/records.js"
import { headers } from "./documents.js"
import type { Env } from "./env.js"
import { sendNamed } from "./named.js"

export interface Objection {
  /** The code in a redirect; none for an error page. */
  readonly error: string | undefined
  readonly text: string
}

/** What the server has against this sign-in page, if it says so before anyone has logged in. No redirect is followed. */
export const objectionTo = (env: Env, { metadata }: Target, page: URL): Effect.Effect<Objection | undefined> =>
  Effect.gen(function* () {
    const url = new URL(page)
    url.searchParams.set("state", oauth.generateRandomState())
    const reply = yield* sendNamed(env, { method: "GET", url, headers: { ...headers, accept: "*/*" } }, metadata.issuer)
    if (reply.status === 400 || reply.status === 401) return { error: undefined, text: reply.text }
    const answer = new URLSearchParams(/\?([^#]*)/.exec(reply.headers["location"] ?? "")?.[1])
    const error = answer.get("error")
    return error === null ? undefined : { error, text: answer.get("error_description") ?? "" }
  }).pipe(
    Effect.timeout("5 seconds"),
    Effect.orElseSucceed(() => undefined)
  )
