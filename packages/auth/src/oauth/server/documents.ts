/** Fetches metadata that may stand at any of several addresses. */
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type * as Schema from "#compat/Schema"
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
    const url = yield* Effect.fromResult(vetted(address, from, env.settings))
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
  schema: Schema.Codec<A, I>
): Effect.Effect<Result.Result<A, string>, Authorization> =>
  Effect.gen(function* () {
    const tried: Array<string> = []
    let trouble: string | undefined
    for (const address of new Set(addresses)) {
      const reply = yield* Effect.result(get(env, address, from))
      if (Result.isFailure(reply)) {
        trouble ??= reply.failure.code
        tried.push(`${shown(address)} (${reply.failure.message})`)
        continue
      }
      const { status } = reply.success
      const document = status === 200 ? decodeReply(schema, reply.success) : Result.fail(String(status))
      if (Result.isSuccess(document)) return Result.succeed(document.success)
      if (isOutage(status)) trouble ??= unavailable
      tried.push(`${shown(address)} (${document.failure})`)
    }
    // An outage is no sign that the server publishes nothing, so it must not lead to the fallbacks.
    if (trouble !== undefined) return yield* failure(`Found no OAuth metadata. Tried ${tried.join(", ")}`, trouble)
    return Result.fail(tried.join(", "))
  })
