/** The receiver's side of a webhook, by the Standard Webhooks scheme. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Encoding from "#compat/Encoding"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import * as Result from "#compat/Result"
import { Authorization, Body, type InvalidOption } from "../../../McpError.js"
import { invalidOption } from "../../protocol/errors.js"
import { limits } from "../../protocol/limits.js"
import { errorOf, objectOr, parseJson } from "../../protocol/messages.js"
import type { JsonObject, WebhookDelivery, WebhookRequest } from "../../protocol/types.js"
import { occurrenceOf, positionOf } from "./data.js"

const prefix = "whsec_"

export const makeSecret = (): string => prefix + Encoding.encodeBase64(crypto.getRandomValues(new Uint8Array(32)))

export const parseSecret = (
  given: string | Redacted.Redacted
): Result.Result<{ readonly secret: string; readonly key: Uint8Array }, InvalidOption> => {
  const secret = String(Redacted.isRedacted(given) ? Redacted.value(given) : given).trim()
  const key = Encoding.decodeBase64(secret.slice(prefix.length))
  return secret.startsWith(prefix) && key && key.length >= 24 && key.length <= 64
    ? Result.succeed({ secret, key })
    : Result.fail(invalidOption(`A webhook's secret is ${prefix} and then 24 to 64 random bytes in Base64.`))
}

const headersOf = ({ headers }: WebhookRequest): ReadonlyMap<string, string> => {
  const entries = Predicate.isIterable(headers) ? [...headers] : Object.entries(headers ?? {})
  return new Map(entries.map(([name, value]) => [name.toLowerCase(), [value ?? []].flat().join(" ")]))
}

/** WebCrypto compares in constant time. A server signs twice while a secret is being replaced. */
const isSigned = async (key: Uint8Array, content: Blob, signatures: string): Promise<boolean> => {
  const hmac = await crypto.subtle.importKey("raw", new Uint8Array(key), { name: "HMAC", hash: "SHA-256" }, false, [
    "verify"
  ])
  const signed = await content.arrayBuffer()
  for (const [, text = ""] of [...signatures.matchAll(/\bv1,([\w+/]{43}=)/g)].slice(0, limits.webhookSignatures)) {
    const signature = Encoding.decodeBase64(text) ?? []
    if (await crypto.subtle.verify("HMAC", hmac, new Uint8Array(signature), signed)) return true
  }
  return false
}

const meaningOf = (body: JsonObject) => {
  const { challenge, type } = body
  const [error, occurrence, cursor] = [errorOf(body), occurrenceOf(body), positionOf(body)]
  if (type === "verification" && typeof challenge === "string") return { _tag: "Verification", challenge } as const
  if (type === "terminated" && error) return { _tag: "Terminated", error } as const
  if (type === "gap") return { _tag: "Gap", cursor } as const
  return type === undefined && occurrence ? { ...occurrence, cursor } : undefined
}

const refused = (problem: string) =>
  new Authorization({ message: `The webhook's request ${problem}.`, delivery: "not-run" })

export const verify = (
  secret: string | Redacted.Redacted,
  request: WebhookRequest
): Effect.Effect<WebhookDelivery, Authorization | Body | InvalidOption> =>
  Effect.gen(function* () {
    const { key } = yield* Effect.fromResult(parseSecret(secret))
    const given = request?.body
    if (typeof given !== "string" && !(given instanceof ArrayBuffer) && !Predicate.isUint8Array(given)) {
      return yield* invalidOption("Give the webhook's body as it arrived, as text or bytes, before anything parses it.")
    }
    const body = new Blob([typeof given === "string" ? given : new Uint8Array(given)])
    const headers = headersOf(request)
    const names = ["webhook-id", "webhook-timestamp", "webhook-signature", "x-mcp-subscription-id"]
    const missing = names.find((name) => !headers.get(name))
    if (missing) return yield* refused(`has no ${missing} header`)
    const [webhookId = "", timestamp = "", signatures = "", subscriptionId = ""] = names.map((name) =>
      headers.get(name)
    )
    const age = (yield* Clock.currentTimeMillis) - Number(timestamp) * 1000
    if (!(Math.abs(age) <= limits.webhookAge))
      return yield* refused("has a timestamp that is more than five minutes off")
    const signed = yield* Effect.promise(() =>
      isSigned(key, new Blob([`${webhookId}.${timestamp}.`, body]), signatures)
    )
    if (!signed) return yield* refused("is not signed with this secret")
    const meaning = meaningOf(objectOr(parseJson(yield* Effect.promise(() => body.text()))))
    return meaning
      ? { ...meaning, webhookId, subscriptionId }
      : yield* new Body({ message: "The webhook's body is neither an event nor a known notice.", delivery: "not-run" })
  })
