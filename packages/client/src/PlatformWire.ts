/** The `Wire` over an application's own `HttpClient` from `@effect/platform`. */
import * as Cookies from "@effect/platform/Cookies"
import * as FetchHttpClient from "@effect/platform/FetchHttpClient"
import * as HttpClient from "@effect/platform/HttpClient"
import type { HttpClientError } from "@effect/platform/HttpClientError"
import * as HttpClientRequest from "@effect/platform/HttpClientRequest"
import type { HttpClientResponse } from "@effect/platform/HttpClientResponse"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberRef from "effect/FiberRef"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as HostedWire from "./internal/http/hostedWire.js"
import { runningAs } from "./internal/runtime/Lifetime.js"
import { type Head, type Request, Wire } from "./Wire.js"

const requestOf = ({ body, headers, method, url }: Request): HttpClientRequest.HttpClientRequest =>
  // Given a `URL` rather than text, the client would encode the query anew, and spoil a signature over it.
  HttpClientRequest.make(method)(url.origin + url.pathname + url.search).pipe(
    (request) => (body === undefined ? request : HttpClientRequest.bodyText(request, body)),
    // Some clients decompress and some do not, and none says which, so the server is asked not to compress.
    HttpClientRequest.setHeaders({ ...headers, "accept-encoding": "identity" })
  )

const headOf = ({ cookies, headers, status }: HttpClientResponse): Head => {
  const { "set-cookie": _, ...others } = headers
  return { status, headers: others, cookies: Cookies.toSetCookieHeaders(cookies) }
}

/** Runs inside the client, the one place that sees the `RequestInit` it was built with and so can add to it. */
const forbidRedirects = FiberRef.update(FiberRef.currentContext, (context) => {
  const init = Context.getOrElse(context, FetchHttpClient.RequestInit, () => ({}))
  return Context.add(context, FetchHttpClient.RequestInit, { ...init, redirect: "manual" })
})

const failedFor = (reason: HttpClientError["reason"], error: HttpClientError): boolean => error.reason === reason

const carry = (
  client: HttpClient.HttpClient,
  request: Request,
  outlet: HostedWire.Outlet,
  flowing: Effect.Latch
): Effect.Effect<void> =>
  Effect.suspend(() => client.execute(requestOf(request))).pipe(
    // A client under `filterStatusOk` fails on a refusal, which to a wire is a reply like any other.
    Effect.catchTag("ResponseError", (error) =>
      failedFor("StatusCode", error) ? Effect.succeed(error.response) : Effect.fail(error)
    ),
    Effect.flatMap((response) => {
      outlet.head(headOf(response))
      return Stream.runForEach(response.stream, (chunk) => flowing.whenOpen(Effect.sync(() => outlet.chunk(chunk))))
    }),
    Effect.catchIf(
      (error) => failedFor("EmptyBody", error),
      () => Effect.void
    ),
    Effect.matchCause({ onSuccess: outlet.end, onFailure: (cause) => outlet.fail(Cause.squash(cause)) }),
    // The client's spans would hold the query, the session id and every header.
    Effect.withTracerEnabled(false),
    Effect.interruptible
  )

/** Closing the scope fails the exchanges still running. The client must not retry or follow redirects by itself. */
export const make: Effect.Effect<Wire, never, HttpClient.HttpClient | Scope.Scope> = Effect.gen(function* () {
  const client = HttpClient.tapRequest(yield* HttpClient.HttpClient, () => forbidRedirects)
  const runtime = yield* Effect.runtime()
  return yield* HostedWire.make((request, outlet) => {
    const flowing = Effect.unsafeMakeLatch(true)
    // A request starts in its call's fiber, and the client's middleware runs as that caller.
    const fork = Runtime.runFork(runningAs(runtime, Option.getOrUndefined(Fiber.getCurrentFiber())))
    const fiber = fork(carry(client, request, outlet, flowing))
    return {
      pause: () => flowing.unsafeClose(),
      resume: () => flowing.unsafeOpen(),
      // A client frees a connection only through the body's stream, which has yet to start if this is called on the head.
      abort: () => void fork(Effect.zipRight(Effect.yieldNow(), Fiber.interrupt(fiber)))
    }
  }, true)
})

export const layer: Layer.Layer<Wire, never, HttpClient.HttpClient> = Layer.scoped(Wire, make)
