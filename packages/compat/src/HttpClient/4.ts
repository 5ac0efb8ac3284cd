import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Cookies from "effect/http/Cookies"
import * as FetchHttpClient from "effect/http/FetchHttpClient"
import { HttpClient, tapRequest } from "effect/http/HttpClient"
import * as HttpClientRequest from "effect/http/HttpClientRequest"
import * as Stream from "effect/Stream"
import type { Send } from "./exchange.js"

export { HttpClient, type Send }

/** Runs inside the client, the one place that sees the `RequestInit` it was built with and so can add to it. */
const forbidRedirects = Effect.withFiber((fiber) => {
  const init = Context.getOrUndefined(fiber.context, FetchHttpClient.RequestInit)
  fiber.setContext(Context.add(fiber.context, FetchHttpClient.RequestInit, { ...init, redirect: "manual" }))
  return Effect.void
})

export const sendWith = (given: HttpClient): Send => {
  const client = tapRequest(given, () => forbidRedirects)
  return ({ body, headers, method, url }) => {
    const bare = HttpClientRequest.make(method)(url)
    const request = HttpClientRequest.setHeaders(
      body === undefined ? bare : HttpClientRequest.bodyText(bare, body),
      headers
    )
    return client.execute(request).pipe(
      // A client under `filterStatusOk` fails on a refusal.
      Effect.catch((error) =>
        error.reason._tag === "StatusCodeError" ? Effect.succeed(error.reason.response) : error
      ),
      Effect.map(({ cookies, headers, status, stream }) => ({
        status,
        headers,
        cookies: Cookies.toSetCookieHeaders(cookies),
        body: Stream.catch(stream, (error) =>
          error.reason._tag === "EmptyBodyError" ? Stream.empty : Stream.fail(error)
        )
      }))
    )
  }
}
