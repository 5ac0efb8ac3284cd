/** What a run of the layers draws. The first of each choice is the plainest, and a failure shrinks towards it. */
import * as fc from "effect/FastCheck"
import type { Protocol } from "effect-mcp-client"

type Values<A> = A extends fc.Arbitrary<infer T> ? T : never

/** Milliseconds. Every fault is over well within `timeout`, and a slow approval takes longer than that. */
export const times = { storm: 9000, timeout: 20_000, slowApproval: 24_000, maxTimeout: 40_000, shortMaxTimeout: 3000 }

/** A few values are drawn often, so that things happen at the same moment. */
const moment = fc.oneof(fc.constantFrom(0, 100, 100, 1000), fc.nat(300), fc.nat(6000))

const seldom = <A>(arbitrary: fc.Arbitrary<A>, oneIn: number) =>
  fc.oneof({ withCrossShrink: true }, { weight: oneIn - 1, arbitrary: fc.constant(null) }, { weight: 1, arbitrary })

const eras = fc.constantFrom<Protocol.Era>("stateless", "stateless", "session")

const tenant = fc.constantFrom("ada", "ada", "ada", "bo", "bo", "cy")

/** Two programs that share the journal and the catalog. Only the first is ever closed early. */
const program = fc.constantFrom(0, 0, 1)

const call = fc.record({
  at: moment,
  tenant,
  program,
  /** Only `read` may run twice, and only without a key. A group's filter bars `barred`. */
  tool: fc.constantFrom("write", "write", "ask", "task", "task", "asking-task", "read", "barred"),
  takes: fc.constantFrom(0, 300, 2500),
  key: fc.constantFrom(null, null, "k1", "k1", "k2"),
  approval: fc.constantFrom("yes", "yes", "yes", "slow", "no"),
  /** The callback that never returns for this call. */
  stuck: seldom(fc.constantFrom("approve", "approve", "filter", "onElicit", "onProgress", "onTask", "token"), 3),
  maxTimeout: fc.constantFrom(times.maxTimeout, times.maxTimeout, times.shortMaxTimeout),
  abortAfter: seldom(moment, 5)
})

const reader = fc.record({
  tenant,
  /** Changes of a list, updates of a resource, or `events()` in one of its modes. */
  of: fc.constantFrom("list", "resource", "push", "poll"),
  pace: fc.constantFrom(0, 0, 400)
})

const outages = ["refused", "401", "404", "429", "502", "503", "internal-error", "lost"] as const
const afterRunning = ["reply-lost", "own-401", "own-403", "own-429", "own-503", "own-504"] as const
const others = ["slow", "silent", "cut-early", "cut-late"] as const

const window = { from: fc.oneof(fc.constant(0), moment), lasts: fc.constantFrom(3000, 3000, 1000, 200) }

const fault = fc.record({
  ...window,
  on: fc.constantFrom(
    "any",
    "any",
    "calls",
    "calls",
    "polls",
    "polls",
    "subscriptions",
    "subscriptions",
    "resources",
    "lists"
  ),
  kind: fc.constantFrom(...outages, ...afterRunning, ...others),
  once: fc.boolean()
})

/** An outage of work that has once succeeded. */
const outage = fc.record({
  ...window,
  on: fc.constantFrom("polls", "polls", "subscriptions"),
  kind: fc.constantFrom(...outages),
  once: fc.constant(false)
})

const drawn = fc.record({
  /** Nothing happens that the client does not promise to mend, so every call must succeed. */
  mild: fc.constantFrom(false, false, false, true),
  era: eras,
  layer: fc.constantFrom("client", "pool", "group", "group"),
  /** The era of a host that reaches the server through the bridge. A group cannot be such a host. */
  bridge: seldom(eras, 2),
  toolkit: fc.constantFrom(false, false, true),
  /** Tenants who share a client or a group give their token in each call's headers, or through the context. */
  shared: seldom(fc.constantFrom("headers", "context"), 3),
  approve: fc.constantFrom(false, true, true),
  pin: fc.boolean(),
  /** A pool has room for two clients, and a pool or a group soon closes one that is idle. */
  thrifty: fc.constantFrom(false, false, true),
  checkOutput: fc.constantFrom(false, false, false, true),
  json: fc.boolean(),
  latency: fc.constantFrom(0, 0, 20, 150),
  /** Operations after which a fiber gives way to another. */
  slice: fc.constantFrom(2048, 2048, 2048, 61, 17),
  /** Seeds the client's jitter. */
  seed: fc.nat(999),
  calls: fc.array(call, { maxLength: 4, size: "max" }),
  readers: fc.oneof({ withCrossShrink: true }, fc.constant([]), fc.array(reader, { minLength: 1, maxLength: 2 })),
  pushes: fc.array(fc.record({ at: moment, burst: fc.constantFrom(1, 2, 5) }), { maxLength: 5 }),
  faults: fc.array(fc.oneof(fault, fault, outage), { maxLength: 4 }),
  upsets: fc.array(
    fc.record({
      at: moment,
      kind: fc.constantFrom("disconnect", "restart", "expire", "redefine", "truncate", "renumber", "garble")
    }),
    { maxLength: 2 }
  ),
  /** The store of the journal and the catalog. A step that hangs never ends, and later ones work again. */
  store: seldom(
    fc.record({
      from: window.from,
      on: fc.constantFrom("any", "set", "set", "get", "lock", "remove"),
      takes: fc.constantFrom(300, 1500, Infinity, Infinity)
    }),
    3
  ),
  /** Closes the first program in the thick of it. */
  closeAt: seldom(moment, 5)
})

export type Scenario = Values<typeof drawn>
export type Plan = Scenario["calls"][number]
export type Fault = Scenario["faults"][number]

export const isTask = ({ tool }: Pick<Plan, "tool">): boolean => tool === "task" || tool === "asking-task"

const tamed = (scenario: Scenario): Scenario => ({
  ...scenario,
  calls: scenario.calls.map((plan) => ({
    ...plan,
    tool: plan.tool === "barred" ? "task" : plan.tool,
    approval: plan.approval === "no" ? "slow" : plan.approval,
    stuck: null,
    maxTimeout: times.maxTimeout,
    abortAfter: null
  })),
  faults: scenario.faults.map((fault) => ({
    ...fault,
    on: fault.on === "subscriptions" ? "subscriptions" : "polls",
    // In a session, a 404 says that the session is gone, and the calls in it with it.
    kind: outages.find((kind) => kind === fault.kind && (kind !== "404" || scenario.era === "stateless")) ?? "502"
  })),
  upsets: [],
  store: scenario.store && { ...scenario.store, takes: 300 },
  thrifty: false,
  closeAt: null
})

const toolFor = ({ bridge, era, layer, toolkit }: Scenario, { tool }: Plan): Plan["tool"] => {
  // A toolkit offers no tool that is barred, and the bridge does not translate tasks.
  if (tool === "barred" && (layer !== "group" || toolkit)) return "write"
  if (isTask({ tool }) && bridge !== null && bridge !== era) return "ask"
  return tool === "asking-task" && era === "session" ? "task" : tool
}

const callsOf = (scenario: Scenario): Array<Plan> =>
  scenario.calls.map((plan) => {
    const { approve, calls, layer, shared } = scenario
    const key = shared ? null : plan.key
    // A key names one call. Tenants use the same keys, with the same arguments.
    const first = calls.find((other) => key !== null && other.key === key) ?? plan
    const tool = toolFor(scenario, first)
    const isCalled = {
      approve,
      filter: layer === "group",
      onElicit: tool === "ask" || tool === "asking-task",
      onProgress: !isTask({ tool }),
      onTask: isTask({ tool }),
      token: scenario.bridge === null
    }
    // Where this call has no such callback, a rarer one may stand in.
    const standIns = plan.stuck?.startsWith("on") ? (["onTask", "onProgress"] as const) : (["onElicit"] as const)
    const stuck = (plan.stuck && [plan.stuck, ...standIns].find((name) => isCalled[name])) ?? null
    const approval = approve ? plan.approval : "yes"
    return { ...plan, key, tool, takes: first.takes, stuck, approval, program: shared ? 0 : plan.program }
  })

/** Takes out what the drawn layers have no use for, so that a scenario says only what happens. */
const fitted = (given: Scenario): Scenario => {
  const { era, layer, readers } = given
  const group = layer === "group"
  const bridge = group ? null : given.bridge
  const hasEvents = era === "stateless" && bridge !== "session"
  const scenario: Scenario = {
    ...given,
    bridge,
    shared: layer === "pool" || bridge ? null : given.shared,
    approve: group && given.approve,
    pin: group && given.pin,
    // A reader keeps its place in a pool, and a server that a group has stopped sends nothing.
    thrifty: given.thrifty && (layer === "pool" ? readers.length < 2 : group && readers.length === 0),
    readers: readers.map((one) => (hasEvents || one.of === "list" ? one : { ...one, of: "resource" })),
    pushes: readers.length > 0 ? given.pushes : []
  }
  return { ...scenario, calls: callsOf(scenario) }
}

/** Meetings that chance alone seldom brings about. */
const slants = {
  "one key": (given: Scenario): Scenario => ({
    ...given,
    shared: null,
    calls: given.calls.map((plan) => ({ ...plan, tenant: "ada", key: "k1" }))
  }),
  "a token that expires amid a pool's calls": (given: Scenario): Scenario => ({
    ...given,
    layer: "pool",
    calls: given.calls.map((plan) => ({ ...plan, tenant: "ada", takes: 2500 })),
    faults: [{ from: 200, lasts: 3000, on: "calls", kind: "401", once: false }, ...given.faults]
  }),
  "a server that is slow to start": (given: Scenario): Scenario => ({
    ...given,
    era: "session",
    readers: [{ tenant: "ada", of: "resource", pace: 0 }],
    faults: given.faults.map((fault) => ({ ...fault, from: 100, on: fault.on === "any" ? "any" : "resources" })),
    upsets: [{ at: 100, kind: "restart" }]
  }),
  "a break amid a session's calls": (given: Scenario): Scenario => ({
    ...given,
    era: "session",
    calls: given.calls.map((plan) => ({ ...plan, takes: 2500 })),
    upsets: [{ at: 1500, kind: "disconnect" }]
  }),
  "a closing amid news": (given: Scenario): Scenario => ({
    ...given,
    readers: given.readers.map((one) => ({ ...one, pace: 400 })),
    pushes: [{ at: 0, burst: 5 }, ...given.pushes],
    closeAt: 1000
  })
}

const slant = seldom(fc.constantFrom(...Object.values(slants)), 5)

export const scenario = fc.tuple(drawn, slant).map(([given, slant]) => {
  const slanted = slant?.(given) ?? given
  return fitted(given.mild ? tamed(slanted) : slanted)
})
