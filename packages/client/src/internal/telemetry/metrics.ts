/** The two client histograms of OpenTelemetry's conventions for MCP. */

import * as Clock from "#compat/Clock"
import * as Effect from "effect/Effect"
import * as Runtime from "#compat/Runtime"
import * as Telemetry from "#compat/Telemetry"
import {
  type Attributes,
  type Core,
  errorType,
  failureAttributes,
  type Operation,
  operationAttributes,
  type Outcome,
  serverAttributes,
  targetOf
} from "./attributes.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import type { Status } from "../session/Status.js"
import type { CallError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"

const seconds = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300]

/** Effect's registry belongs to the process and never forgets a series, so the bounds are the process's too. */
class Durations {
  private readonly series = new Map<string, Telemetry.Histogram>()

  constructor(
    private readonly name: string,
    private readonly description: string
  ) {}

  /** `key` stands for the attributes, which are worked out only for a new series: that takes many times longer. */
  of(key: string, attributes: () => Attributes): Telemetry.Histogram {
    const known = this.series.get(key)
    if (known) return known
    if (this.series.size >= limits.metricSeries && key !== "") return this.of("", () => overflow)
    const labels = Object.entries({ ...attributes(), unit: "s" }).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]]
    )
    const { description, name } = this
    const made = Telemetry.histogram({ name, description, boundaries: seconds, attributes: Object.fromEntries(labels) })
    this.series.set(key, made)
    return made
  }
}

const overflow: Attributes = { "otel.metric.overflow": "true" }

const operations = new Durations("mcp.client.operation.duration", "How long MCP requests and notifications take")

const sessions = new Durations("mcp.client.session.duration", "How long MCP clients stay connected")

const names = new Set<string>()

/** A model can make up any number of tool names, which must not use up the series. */
const nameLabel = (name: string): string =>
  names.has(name) || (names.size < limits.metricNames && name.length <= 128 && names.add(name)) ? name : "_OTHER"

const serverKey = ({ http, known: { server } }: Core): string => `${http?.endpoint.origin} ${server?.protocolVersion}`

const lookUp = (core: Core, operation: Operation, exit: Outcome) => {
  const { method } = operation
  const target = targetOf(operation)
  const label = target === undefined ? undefined : nameLabel(target)
  return operations.of(`${serverKey(core)} ${method} ${errorType(method, exit)} ${label}`, () => ({
    ...serverAttributes(core),
    ...operationAttributes(method, label),
    ...failureAttributes(method, exit)
  }))
}

let last: { readonly parts: ReadonlyArray<unknown>; readonly series: Telemetry.Histogram } | undefined

/** Most requests are like the one before, and comparing costs less than making a key. */
const seriesOf = (core: Core, operation: Operation, exit: Outcome): Telemetry.Histogram => {
  const { method } = operation
  const parts = [
    core.http?.endpoint.origin,
    core.known.server?.protocolVersion,
    method,
    targetOf(operation),
    errorType(method, exit)
  ]
  if (!last?.parts.every((part, index) => part === parts[index]))
    last = { parts, series: lookUp(core, operation, exit) }
  return last.series
}

export const timed = <A, E extends CallError>(
  core: Core,
  caller: Runtime.FiberContext,
  operation: Operation,
  sent: Effect.Effect<A, E>
): Effect.Effect<A, E> => {
  const clock = Telemetry.clockOf(caller)
  const startedAt = Clock.monotonicTimeNanosUnsafe(clock)
  return Effect.onExit(sent, (exit) => {
    const seconds = Number(Clock.monotonicTimeNanosUnsafe(clock) - startedAt) / 1e9
    seriesOf(core, operation, exit)(Telemetry.meterOf(caller), seconds)
    return Effect.void
  })
}

/** Records, when the client closes, how long it was connected. */
export const timeSession = (
  core: Core & { readonly lifetime: Lifetime; readonly status: Status }
): Effect.Effect<void> =>
  Runtime.withFiberContext((caller) => {
    const meter = Telemetry.meterOf(caller)
    const { lifetime, status } = core
    const startedAt = lifetime.now()
    status.watch(({ _tag }) => {
      if (_tag !== "Closed") return
      const series = sessions.of(serverKey(core), () => serverAttributes(core))
      series(meter, (lifetime.now() - startedAt) / 1_000)
    })
    return Effect.void
  })
