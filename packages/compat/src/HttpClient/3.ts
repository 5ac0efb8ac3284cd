import * as Cookies from "@effect/platform/Cookies"
import * as FetchHttpClient from "@effect/platform/FetchHttpClient"
import { HttpClient, tapRequest } from "@effect/platform/HttpClient"
import * as HttpClientRequest from "@effect/platform/HttpClientRequest"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as Stream from "effect/Stream"
import type { Send } from "./exchange.js"

export { HttpClient, type Send }

/** Runs inside the client, the one place that sees the `RequestInit` it was built with and so can add to it. */
const forbidRedirects = FiberRef.update(FiberRef.currentContext, (context) => {
  const init = Context.getOrElse(context, FetchHttpClient.RequestInit, () => ({}))
  return Context.add(context, FetchHttpClient.RequestInit, { ...init, redirect: "manual" })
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
      Effect.catchTag("ResponseError", (error) =>
        error.reason === "StatusCode" ? Effect.succeed(error.response) : error
      ),
      Effect.map(({ cookies, headers, status, stream }) => ({
        status,
        headers,
        cookies: Cookies.toSetCookieHeaders(cookies),
        body: Stream.catchAll(stream, (error) => (error.reason === "EmptyBody" ? Stream.empty : Stream.fail(error)))
      }))
    )
  }
}
