/** The `Wire` over an application's own `HttpClient`. */
import * as Cause from "effect/Cause"
import * as Effect from "#compat/Effect"
import * as Fiber from "effect/Fiber"
import * as HttpClient from "#compat/HttpClient"
import * as Latch from "#compat/Latch"
import * as Layer from "#compat/Layer"
import * as Runtime from "#compat/Runtime"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as HostedWire from "./internal/http/hostedWire.js"
import { unlessStoodIn } from "./internal/http/wires.js"
import { type Request, Wire } from "./Wire.js"

const carry = (
  send: HttpClient.Send,
  { body, headers, method, url }: Request,
  outlet: HostedWire.Outlet,
  flowing: Latch.Latch
): Effect.Effect<void> =>
  Effect.suspend(() =>
    send({
      method,
      // Given a `URL` rather than text, the client would encode the query anew, and spoil a signature over it.
      url: url.origin + url.pathname + url.search,
      // Some clients decompress and some do not, and none says which, so the server is asked not to compress.
      headers: { ...headers, "accept-encoding": "identity" },
      body
    })
  ).pipe(
    Effect.flatMap(({ body, cookies, headers: { "set-cookie": _, ...headers }, status }) => {
      outlet.head({ status, headers, cookies })
      return Stream.runForEach(body, (chunk) => flowing.whenOpen(Effect.sync(() => outlet.chunk(chunk))))
    }),
    Effect.matchCause({ onSuccess: outlet.end, onFailure: (cause) => outlet.fail(Cause.squash(cause)) }),
    // The client's spans would hold the query, the session id and every header.
    Effect.withTracerEnabled(false)
  )

/** Closing the scope fails the exchanges still running. The client must not retry or follow redirects by itself. */
export const make: Effect.Effect<Wire, never, HttpClient.HttpClient | Scope.Scope> = Effect.gen(function* () {
  const send = HttpClient.sendWith(yield* HttpClient.HttpClient)
  const runtime = yield* Runtime.current
  return yield* HostedWire.make((request, outlet) => {
    const flowing = Latch.makeUnsafe(true)
    // A request starts in its call's fiber, and the client's middleware runs as that caller.
    const asCaller = Runtime.runningAs(runtime, Runtime.fiberContextUnsafe())
    const fiber = Runtime.runFork(asCaller, carry(send, request, outlet, flowing))
    return {
      pause: () => Latch.closeUnsafe(flowing),
      resume: () => Latch.openUnsafe(flowing),
      // A client frees a connection only through the body's stream, which has yet to start if this is called on the head.
      abort: () => void Runtime.runFork(asCaller, Effect.andThen(Effect.yieldNow, Fiber.interrupt(fiber)))
    }
  }, true)
})

export const layer: Layer.Layer<Wire, never, HttpClient.HttpClient> = Layer.effect(Wire, unlessStoodIn(make))
