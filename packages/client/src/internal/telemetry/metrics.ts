/** The two client histograms of OpenTelemetry's conventions for MCP. */

import * as Telemetry from "#compat/Telemetry"
import { limits } from "../protocol/limits.js"

export type Attributes = Readonly<Record<string, string | number | undefined>>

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

export const operations = new Durations("mcp.client.operation.duration", "How long MCP requests and notifications take")

export const sessions = new Durations("mcp.client.session.duration", "How long MCP clients stay connected")

const names = new Set<string>()

/** A model can make up any number of tool names, which must not use up the series. */
export const nameLabel = (name: string): string =>
  names.has(name) || (names.size < limits.metricNames && name.length <= 128 && names.add(name)) ? name : "_OTHER"
