/** Signing in with no file and no port to listen on. */
import * as Effect from "effect/Effect"
import * as Layer from "#compat/Layer"
import { UserAgent } from "effect-mcp-client/auth"
import { invalidOption } from "#internal/protocol/errors"
import type { SignInDefaults } from "../Platform.js"
import { attempt } from "../attempt.js"

export const storage: SignInDefaults["storage"] = () =>
  Layer.fail(invalidOption("Give `oauth.store`, since there is no credential file here. A Map keeps them in memory."))

const isAddress = (value: unknown): value is string | URL => typeof value === "string" || value instanceof URL

export const userAgent: SignInDefaults["userAgent"] = ({ open, redirectUri }) => {
  if (!open) return undefined
  if (!redirectUri) return Layer.fail(invalidOption("`oauth.open` needs `oauth.redirectUri`, where the user returns."))
  return UserAgent.layer({
    redirectUri: String(redirectUri),
    visit: (page) =>
      Effect.filterOrFail(
        Effect.suspend(() => attempt(() => open(page))),
        isAddress,
        () => "oauth.open must give the URL that the user was sent back to"
      )
  })
}
