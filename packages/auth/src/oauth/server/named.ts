/** Requests to addresses that a server has named. The wire checks where such a name leads as it connects. */
import * as Effect from "#compat/Effect"
import type { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import { type Reply, send, unsafeAddress } from "../../internal/http.js"
import { type Reach, reachOf, reachOfAddress } from "../../internal/reach.js"
import { mayPointAt } from "./address.js"
import type { Env } from "./env.js"

const only = (...reaches: ReadonlyArray<Reach>): Wire.AddressFilter => ({
  key: reaches.join(),
  admits: (address) => reaches.includes(address === undefined ? "public" : reachOfAddress(address))
})

/** The user chose it, wherever it leads. */
const isChosen = ({ settings: { issuer, tokenEndpoint, url } }: Env, { origin }: URL): boolean =>
  [url, issuer, tokenEndpoint].some((chosen) => chosen && URL.canParse(chosen) && new URL(chosen).origin === origin)

const wasBarred = ({ code }: Authorization): boolean => code === unsafeAddress

/**
 * Whether a server is on a private network, although its name may look public. Anyone can have a name resolve there, but
 * only a server that is there can answer from there with the name's certificate.
 */
const isInside = (env: Env, server: URL): Effect.Effect<boolean, Authorization> =>
  Effect.gen(function* () {
    if (reachOf(server) !== "public") return true
    if (server.protocol !== "https:") return false
    if (!isChosen(env, server) && !(yield* isInside(env, env.settings.url))) return false
    const url = new URL("/.well-known/oauth-protected-resource", server)
    const reply = send(env.wire, { method: "GET", url, headers: {}, addresses: only("private") }, true)
    return yield* Effect.catchIf(Effect.as(reply, true), wasBarred, () => Effect.succeed(false))
  })

/** `from` named the request's URL, which has been `vetted` as it is written. */
export const sendNamed = (env: Env, request: Wire.Request, from: string | URL): Effect.Effect<Reply, Authorization> => {
  const { url } = request
  // A server that names itself is where the MCP server pointed.
  const namer = URL.canParse(from) && new URL(from).origin !== url.origin ? new URL(from) : env.settings.url
  const reach = reachOf(namer)
  const isNextDoor = reach !== "public" && url.hostname === namer.hostname
  if (env.settings.unsafeAllowPrivateAddresses || isChosen(env, url) || isNextDoor) return send(env.wire, request)
  const as = (reach: Reach) => send(env.wire, { ...request, addresses: only(...mayPointAt[reach]) })
  return Effect.catchIf(
    as(reach),
    (error) => reach === "public" && wasBarred(error),
    (error) => Effect.flatMap(isInside(env, namer), (inside) => (inside ? as("private") : error))
  )
}
