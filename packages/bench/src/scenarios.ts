/** What is measured, and what each figure has to reach. */
import type { Listener } from "./harness.js"
import type { Job } from "./measures.js"

export const clients = {
  facade: "Facade",
  effect: "On Effect 3",
  v4: "On Effect 4",
  official: "Official",
  aiSdk: "AI SDK",
  effect4: "Effect 4's own",
  mcpRemote: "mcp-remote",
  undici: "Bare undici"
}

export type Client = keyof typeof clients

export const peers: ReadonlyArray<Client> = ["official", "aiSdk", "effect4", "mcpRemote"]

export interface Row {
  readonly label: string
  readonly figure: string
  /** The least that the best peer's figure over the facade's may be. */
  readonly must?: number
  /** The most that the facade's own figure may be. */
  readonly most?: number
}

export interface Scenario extends Omit<Job, "url"> {
  readonly name: string
  readonly path: string
  readonly listener?: Listener
  readonly clients: ReadonlyArray<Client>
  readonly rows: ReadonlyArray<Row>
  /** Cheap and noisy measurements are repeated within each round. */
  readonly repeats?: number
}

const ours: ReadonlyArray<Client> = ["facade", "effect"]
/** Effect 4's client opens no standing stream. */
const listeners: ReadonlyArray<Client> = [...ours, "official", "aiSdk"]
const callers: ReadonlyArray<Client> = [...listeners, "effect4", "undici"]

const calls = (name: string, path: string, size: number, what: string, must?: number): Scenario => ({
  name,
  measure: "calls",
  path,
  size,
  clients: [...callers, "v4"],
  rows: [{ label: `CPU per call, ${what} (µs)`, figure: "cpu", ...(must && { must }) }]
})

const oneAtATime = calls("json-1", "/session/json", 1, "JSON, 1 at a time", 3.5)

const large = (framing: string, size: number): Scenario => ({
  name: `large-${framing.toLowerCase()}-${size}`,
  measure: "large",
  path: `/session/${framing.toLowerCase()}`,
  size,
  clients: size === 64 ? callers : ours,
  rows: [
    { label: `${size} MiB result, ${framing}: time (ms)`, figure: "time", must: 1 },
    ...(size === 64 ? [{ label: `${size} MiB result, ${framing}: peak memory (MiB)`, figure: "peak", must: 1 }] : [])
  ]
})

const roundTrips = (era: string, first: number, another: number): Scenario => ({
  name: `trips-${era}`,
  measure: "roundTrips",
  path: `/${era}/json`,
  listener: "http2",
  size: 200,
  clients: ["facade", "official", "aiSdk"],
  rows: [
    { label: `Connect and first result, ${era} era (round trips)`, figure: "first", most: first },
    { label: `32 calls at once, ${era} era (round trips)`, figure: "burst", most: 1.5 },
    { label: `Another client to its first result, ${era} era (round trips)`, figure: "another", most: another },
    { label: `A call after 12 quiet seconds, ${era} era (round trips)`, figure: "quiet", most: 1.5 },
    { label: `Connections opened for those four, ${era} era`, figure: "connections", most: 2 }
  ]
})

const authorities = (size: number): Scenario => ({
  name: `authorities-${size}`,
  measure: "authorities",
  path: "/session/json",
  listener: "http2",
  size,
  clients: ["facade"],
  rows: [
    { label: `Another client, with ${size} in tls.ca: CPU (ms)`, figure: "cpu" },
    { label: `Another client, with ${size} in tls.ca: resident memory (KiB)`, figure: "memory" }
  ]
})

const atScale = (size: number): ReadonlyArray<Scenario> => {
  const n = size.toLocaleString("en")
  const path = "/session/json"
  return [
    {
      name: `sessions-${size}`,
      measure: "sessions",
      path,
      size,
      clients: listeners,
      rows: [{ label: `Heap per idle session, of ${n} (KiB)`, figure: "heap", must: 2.5 }]
    },
    {
      name: `flight-${size}`,
      measure: "inFlight",
      path,
      size,
      clients: ours,
      rows: [{ label: `CPU for ${n} calls in flight (ms)`, figure: "cpu" }]
    },
    {
      name: `list-${size}`,
      measure: "list",
      path: `${path}?tools=${size}`,
      size,
      clients: ours,
      rows: [{ label: `CPU for a list of ${n} tools (ms)`, figure: "cpu" }]
    }
  ]
}

export const scenarios: ReadonlyArray<Scenario> = [
  {
    ...oneAtATime,
    rows: [
      ...oneAtATime.rows,
      { label: "Latency of that call, p50 (µs)", figure: "p50" },
      { label: "Latency of that call, p99 (µs)", figure: "p99" }
    ]
  },
  calls("json-64", "/session/json", 64, "JSON, 64 at once", 5),
  calls("sse-1", "/session/sse", 1, "SSE, 1 at a time", 4),
  calls("sse-64", "/session/sse", 64, "SSE, 64 at once", 6),
  calls("stateless", "/stateless/json", 1, "stateless era, JSON, 1 at a time"),
  { ...calls("tls", "/session/json", 1, "TLS, JSON, 1 at a time"), listener: "tls" },
  { ...calls("http2-1", "/session/json", 1, "HTTP/2 offered, JSON, 1 at a time", 2.5), listener: "http2" },
  { ...calls("http2-64", "/session/json", 64, "HTTP/2 offered, JSON, 64 at once", 2.5), listener: "http2" },
  { ...calls("http2-640", "/session/json", 640, "HTTP/2 offered, JSON, 640 at once", 2.5), listener: "http2" },
  ...[1, 150, 1_500].map(authorities),
  {
    ...calls("token", "/session/json?token", 1, "refreshable token, JSON, 1 at a time"),
    measure: "tokenCalls",
    clients: listeners
  },
  {
    ...calls("progress", "/session/sse", 1, "onProgress, SSE, 1 at a time"),
    measure: "progressCalls",
    // The AI SDK's client takes no progress callback.
    clients: [...ours, "official"]
  },
  roundTrips("session", 6.5, 3.5),
  roundTrips("stateless", 4.5, 2.5),
  {
    name: "notifications",
    measure: "notifications",
    path: "/session/json",
    size: 100_000,
    clients: listeners,
    rows: [{ label: "CPU per notification (µs)", figure: "cpu", must: 2 }]
  },
  ...["JSON", "SSE"].flatMap((framing) => [large(framing, 6), large(framing, 64)]),
  {
    name: "start",
    measure: "start",
    path: "/session/json",
    size: 1,
    clients: callers,
    repeats: 3,
    rows: [{ label: "Process start to first result (ms)", figure: "time", must: 1 }]
  },
  {
    name: "short-lived",
    measure: "shortLived",
    path: "/session/json",
    size: 100,
    clients: callers,
    repeats: 3,
    rows: [{ label: "CPU to load, connect, call 100 times and close (ms)", figure: "cpu", must: 2.5 }]
  },
  ...atScale(1_000),
  ...atScale(10_000),
  {
    name: "bridge",
    measure: "bridge",
    path: "/session/json",
    size: 1,
    clients: ["facade", "mcpRemote"],
    rows: [
      { label: "Bridge: added latency, p50 (µs)", figure: "added", must: 1 },
      { label: "Bridge: resident memory (MiB)", figure: "memory", must: 1 }
    ]
  }
]
