/** An OpenTelemetry tracer as Effect's. It imports nothing of OpenTelemetry, so it fits any 1.x copy of the API. */
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Exit from "effect/Exit"
import * as Tracer from "effect/Tracer"
import { Propagated } from "#internal/telemetry/tracing"
import { fibersCaller } from "../caller.js"
import type { OtelSpan, OtelTracer } from "./tracerTypes.js"

const clientKind = 2
const errorStatus = 2

interface Baggage {
  getAllEntries(): ReadonlyArray<readonly [string, { readonly value: string; readonly metadata?: object }]>
}

/** Every copy of `@opentelemetry/api` 1.x finds the others, and the baggage, under these two symbols. */
const api = Symbol.for("opentelemetry.js.api.1")
const baggageKey = Symbol.for("OpenTelemetry Baggage Key")

interface Registered {
  readonly context?: { active(): { getValue(key: symbol): Baggage | undefined } }
}

const registered = (): Registered | undefined => Reflect.get(globalThis, api)

/** Text that was cut within a character cannot be encoded, and is no reason for a call to fail. */
const encoded = (text: string): string => encodeURIComponent(String(text).replace(/\p{Cs}/gu, "\uFFFD"))

/** The active baggage, as W3C writes it. */
const activeBaggage = (): string | undefined =>
  registered()
    ?.context?.active()
    .getValue(baggageKey)
    ?.getAllEntries()
    .map(([key, { metadata, value }]) => {
      const member = `${encoded(key)}=${encoded(value)}`
      return metadata ? `${member};${String(metadata)}` : member
    })
    .join()

/** Only an application may say OK. A library leaves the status of a success unset. */
const finish = (span: OtelSpan, exit: Exit.Exit<unknown, unknown>): void => {
  if (Exit.isFailure(exit)) span.setStatus({ code: errorStatus, message: String(Cause.squash(exit.cause)) })
  span.end()
}

export const effectTracer = (tracer: OtelTracer): Tracer.Tracer =>
  Tracer.make({
    span: ({ annotations, kind, links, name, parent, startTime }) => {
      // The tracer finds the parent in the active context, which has to be the caller's.
      const start = () => [tracer.startSpan(name, { kind: clientKind }), activeBaggage()] as const
      const [span, baggage] = fibersCaller()?.runInAsyncScope(start) ?? start()
      const { spanId, traceFlags, traceId, traceState } = span.spanContext()
      const tracestate = traceState?.serialize()
      return {
        _tag: "Span",
        name,
        spanId,
        traceId,
        sampled: (traceFlags & 1) === 1,
        parent,
        links,
        kind,
        annotations: Context.add(annotations, Propagated, {
          ...(tracestate && { tracestate }),
          ...(baggage && { baggage })
        }),
        status: { _tag: "Started", startTime },
        attributes: new Map(),
        attribute: (key, value) => void span.setAttribute(key, typeof value === "number" ? value : String(value)),
        end: (_, exit) => finish(span, exit),
        // The client's spans have neither events nor links.
        event: () => {},
        addLinks: () => {}
      }
    }
  })
