// What the client uses of `@opentelemetry/api`, so that these declarations work in a project without it.

export interface OtelSpan {
  spanContext(): {
    readonly traceId: string
    readonly spanId: string
    readonly traceFlags: number
    readonly traceState?: { serialize(): string } | undefined
  }
  setAttribute(key: string, value: string | number): unknown
  setStatus(status: { code: number; message?: string }): unknown
  end(): void
}

export interface OtelTracer {
  startSpan(name: string, options: { kind: number }): OtelSpan
}
