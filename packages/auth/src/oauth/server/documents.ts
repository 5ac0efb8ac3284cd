/** Fetches metadata that may stand at any of several addresses. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Schema from "effect/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, shown } from "../../internal/failure.js"
import { decodeReply, isOutage, type Reply, unavailable } from "../../internal/http.js"
import { vetted } from "./address.js"
import type { Env } from "./env.js"
import { sendNamed } from "./named.js"

const maxRedirects = 3

/** Some firewalls turn away a request that names no agent. */
export const headers = { accept: "application/json", "user-agent": "effect-mcp-client" }

export const pathOf = (url: URL): string => url.pathname.replace(/\/+$/, "")

const get = (env: Env, address: string, from: URL, redirects = 0): Effect.Effect<Reply, Authorization> =>
  Effect.gen(function* () {
    const url = yield* vetted(address, from, env.settings)
    const reply = yield* sendNamed(env, { method: "GET", url, headers }, from)
    const next = reply.status >= 300 && reply.status < 400 ? reply.headers["location"] : undefined
    if (next === undefined || redirects === maxRedirects || !URL.canParse(next, url)) return reply
    return yield* get(env, new URL(next, url).href, url, redirects + 1)
  })

/** The first address that holds such a document, or else what each one answered. */
export const firstDocument = <A, I>(
  env: Env,
  addresses: ReadonlyArray<string>,
  from: URL,
  schema: Schema.Schema<A, I>
): Effect.Effect<Either.Either<A, string>, Authorization> =>
  Effect.gen(function* () {
    const tried: Array<string> = []
    let trouble: string | undefined
    for (const address of new Set(addresses)) {
      const reply = yield* Effect.either(get(env, address, from))
      if (Either.isLeft(reply)) {
        trouble ??= reply.left.code
        tried.push(`${shown(address)} (${reply.left.message})`)
        continue
      }
      const { status } = reply.right
      const document = status === 200 ? decodeReply(schema, reply.right) : Either.left(String(status))
      if (Either.isRight(document)) return Either.right(document.right)
      if (isOutage(status)) trouble ??= unavailable
      tried.push(`${shown(address)} (${document.left})`)
    }
    // An outage is no sign that the server publishes nothing, so it must not lead to the fallbacks.
    if (trouble !== undefined) return yield* failure(`Found no OAuth metadata. Tried ${tried.join(", ")}`, trouble)
    return Either.left(tried.join(", "))
  })
