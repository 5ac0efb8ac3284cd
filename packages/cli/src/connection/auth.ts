/** The library's OAuth Layer for each way of signing in. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { OAuth } from "effect-mcp-client/auth"
import { LoopbackBrowser } from "effect-mcp-client/auth/node"
import { BearerAuth } from "effect-mcp-client/BearerAuth"
import type { Authorization, InvalidOption } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { invalidOption } from "#internal/protocol/errors"
import { orPasted } from "./paste.js"
import { placeFor, type SignInPlace } from "./signIns.js"
import type { Credentials, HttpTarget, Target } from "./target.js"
import { wireLayer } from "./wire.js"
import { lacksOAuth } from "../failures/advice.js"
import { type Failure, usage } from "../failures/failure.js"
import { noteWhole } from "../terminal/output.js"
import { oneLine } from "../terminal/text.js"

const showLink = (page: URL): Effect.Effect<void> => noteWhole(`To sign in, open this page:\n${page.href}`)

const onCode = ({ userCode, verificationUri }: OAuth.DeviceCode): Effect.Effect<void> =>
  noteWhole(oneLine(`To sign in, open ${verificationUri} and enter the code ${userCode}`))

type Provides = Layer.Layer<BearerAuth | OAuth.OAuth, InvalidOption, Wire>

/** `mayPaste` says that standard input is the user's, and not a script's or a host's. */
export const oauthLayer = (
  target: HttpTarget,
  { options: given, signIn }: Extract<Credentials, { _tag: "OAuth" }>,
  mayPaste: boolean
): Provides => {
  if (signIn === "client-credentials") {
    const message = "--sign-in client-credentials needs --client-id and --client-secret."
    return given.client?.secret === undefined
      ? Layer.fail(invalidOption(message))
      : OAuth.layerClientCredentials({ ...given, client: given.client })
  }
  const layerAt = ({ account, storage }: SignInPlace): Provides => {
    const options = { ...given, account }
    if (signIn === "never") return Layer.provide(OAuth.layerStored(options), storage)
    if (signIn === "device") return Layer.provide(OAuth.layerDeviceCode({ ...options, onCode }), storage)
    const browser = LoopbackBrowser.layer({ ...options, open: signIn === "link" ? showLink : undefined })
    return Layer.provide(OAuth.layer(options), [storage, mayPaste ? Layer.provide(orPasted, browser) : browser])
  }
  return Layer.unwrapEffect(Effect.map(placeFor(target, given), layerAt))
}

const hasApiKey = ({ headers = {}, url }: HttpTarget["options"]): boolean =>
  [...Object.keys(headers), ...new URL(url).searchParams.keys()].some((name) => /key|token|secret|auth/i.test(name))

/** Someone who gave a key wants to hear what the server has against it, and not that there is no sign-in. */
export const besideApiKey = ({ options }: HttpTarget): Layer.Layer<BearerAuth, never, BearerAuth> => {
  const keyed = hasApiKey(options)
  const isBesideThePoint = (error: Authorization) =>
    lacksOAuth(error)
      ? keyed || Object.keys(options.headers ?? {}).length > 0
      : keyed && error.code === "sign_in_required" && !error.missingScopes
  return Layer.effect(
    BearerAuth,
    Effect.map(BearerAuth, (auth) => ({
      ...auth,
      recover: (challenge) => Effect.catchIf(auth.recover(challenge), isBesideThePoint, () => Effect.succeed(false))
    }))
  )
}

export const withOAuth = <A>(
  target: Target,
  use: (oauth: OAuth.OAuth) => Effect.Effect<A, Authorization>
): Effect.Effect<A, Authorization | Failure | InvalidOption> => {
  if (target._tag === "Stdio") return usage(`${target.label} is a local program, which has no sign-in.`)
  if (target.credentials._tag !== "OAuth") {
    return usage("OAuth is for an http or https URL that is given no token, password or Authorization header.")
  }
  const layer = Layer.provide(oauthLayer(target, target.credentials, true), wireLayer(target))
  return Effect.provide(Effect.flatMap(OAuth.OAuth, use), layer)
}

export const describeSignIn = (status: OAuth.Status): string => {
  if (!status.signedIn) return "Not signed in."
  const { expiresAt, issuer, refreshable, scopes } = status
  const term = refreshable || !expiresAt ? "" : ` It cannot be renewed, and ends at ${expiresAt.toLocaleString()}.`
  return `Signed in through ${issuer}${scopes.length > 0 ? `, for ${scopes.join(" ")}` : ""}.${term}`
}
