import * as fc from "effect/FastCheck"
import type { Protocol } from "effect-mcp-client"
import type { TestServer } from "effect-mcp-client/testing"

type Values<A> = A extends fc.Arbitrary<infer T> ? T : never

/** Milliseconds. A few values are drawn often, so that things happen at the same moment. */
const moment = fc.oneof(fc.constantFrom(0, 100, 100, 1000), fc.nat(300), fc.nat(6000))

const call = fc.record({
  at: moment,
  /** `write` and `ask` must not run twice. `read` is declared read-only, and `marked` is called with `safe`. */
  tool: fc.constantFrom("write", "write", "ask", "ask", "read", "marked"),
  steps: fc.nat(4),
  pace: fc.constantFrom(0, 10, 400),
  /** Who calls. Each has a token of its own, and is to be asked its own questions. */
  tenant: fc.constantFrom("ada", "ada", "bo", "cy")
})

const tooMany = fc
  .record({ status: fc.constantFrom(429, 503), wait: fc.nat(3) })
  .map(({ status, wait }): TestServer.Fault => ({ respond: { status, headers: { "retry-after": String(wait) } } }))

const unauthorized = fc.constant<TestServer.Fault>({ respond: { status: 401 } })
const refused = fc.constant<TestServer.Fault>({ cut: "connect" })
const slow = fc.nat(2000).map((delay): TestServer.Fault => ({ delay }))

const cutStream = fc.record({ afterEvents: fc.nat(4), cleanly: fc.boolean() }).map((cut): TestServer.Fault => ({ cut }))

const anyFault = fc.oneof(
  tooMany,
  unauthorized,
  refused,
  slow,
  cutStream,
  fc.record({ afterBytes: fc.nat(500), cleanly: fc.boolean() }).map((cut): TestServer.Fault => ({ cut })),
  fc.constantFrom<TestServer.Fault>({ cut: "before-run" }, { cut: "after-run" }),
  fc.constantFrom(500, 502, 503, 504).map((status): TestServer.Fault => ({ cut: "after-run", respond: { status } })),
  // Marked here, and made by the player: a listen that is declined, and a call that gets questions and no reply.
  fc.constantFrom<TestServer.Fault>({ on: "declined" }, { on: "flooded" }),
  // No reply, ever: only a deadline ends the call.
  fc.constant<TestServer.Fault>({ delay: "1 day" })
)

const eras = fc.constantFrom<Protocol.Era>("session", "stateless")

const common = {
  json: fc.boolean(),
  /** Sizes of the chunks of every body. */
  chunks: fc.array(fc.integer({ min: 1, max: 90 }), { maxLength: 4 }),
  /** How long each request is on its way. */
  latency: fc.constantFrom(0, 0, 20, 150),
  /** Operations after which a fiber gives way to another. */
  slice: fc.constantFrom(2048, 61, 17),
  /** Seeds the client's jitter. */
  seed: fc.nat(),
  pushes: fc.array(fc.record({ at: moment, resource: fc.boolean(), burst: fc.integer({ min: 1, max: 4 }) }), {
    maxLength: 8
  })
}

const aims = ["any", "any", "tools/call", "tools/call", "answer", "answer", "listener", "handshake"] as const

const faults = (fault: fc.Arbitrary<TestServer.Fault>, most: number, times: fc.Arbitrary<number>) =>
  fc.array(
    fc.record({
      from: fc.oneof(fc.constant(0), moment),
      on: fc.constantFrom(...aims),
      times,
      fault
    }),
    { maxLength: most }
  )

const upsets = <A extends string>(most: number, ...kinds: Array<A>) =>
  fc.array(
    // Pushes follow each upset, to land while the client recovers.
    fc.record({ at: moment, kind: fc.constantFrom(...kinds), pushEvery: fc.constantFrom(0, 15, 110) }),
    { maxLength: most }
  )

/** Anything goes, so calls may fail, as long as they tell the truth. */
const harsh = fc.record({
  ...common,
  mild: fc.constant(false),
  era: eras,
  replay: fc.constantFrom(true, true, false),
  calls: fc.array(
    fc.tuple(call, fc.option(fc.nat(600), { freq: 2 })).map(([call, giveUp]) => ({ ...call, giveUp })),
    {
      minLength: 1,
      maxLength: 8
    }
  ),
  faults: faults(anyFault, 8, fc.constantFrom(1, 1, 2, 3, 12, 12)),
  upsets: upsets(4, "disconnect", "restart", "expire", "rotate"),
  /** How the server numbers the listener's events, and what it does with a cursor. */
  ids: fc.constantFrom("honest", "honest", "one-for-all", "restarted", "replays-all", "ignores-cursor"),
  /** When the tool `read` stops being read-only, and whether the server announces such things. */
  withdrawal: fc.option(fc.record({ at: moment, announces: fc.boolean() }), { freq: 2 }),
  /** How many of the server's questions the client takes at once. */
  maxOpenQuestions: fc.constantFrom(256, 1),
  /** How long the subscriber takes over each notification. */
  readerPace: fc.constantFrom(0, 0, 300),
  /** Closes the client in the thick of it. */
  closeAt: fc.oneof({ weight: 5, arbitrary: fc.constant(null) }, { weight: 1, arbitrary: moment })
})

/** Only what the client promises to mend, so every call must succeed: giving up early is no way to pass. */
const mild = eras.chain((era) =>
  fc.record({
    ...common,
    mild: fc.constant(true),
    era: fc.constant(era),
    replay: fc.constant(true),
    calls: fc.array(
      call.map((call) => ({ ...call, giveUp: null })),
      { minLength: 1, maxLength: 8 }
    ),
    faults: faults(
      fc.oneof(tooMany, unauthorized, refused, slow, ...(era === "session" ? [cutStream] : [])),
      2,
      fc.constant(1)
    ),
    upsets: upsets(1, "rotate"),
    ids: fc.constant("honest"),
    withdrawal: fc.constant(null),
    maxOpenQuestions: fc.constantFrom(256, 1),
    readerPace: fc.constantFrom(0, 300),
    closeAt: fc.constant(null)
  })
)

/** Every call rests on a hint that was withdrawn without a word, which chance alone seldom brings about. */
const betrayed = harsh.map((scenario) => ({
  ...scenario,
  withdrawal: { at: 0, announces: false },
  calls: scenario.calls.map((call) => ({ ...call, tool: "read" as const }))
}))

export const scenario = fc.oneof(
  { weight: 6, arbitrary: harsh },
  { weight: 2, arbitrary: mild },
  { weight: 1, arbitrary: betrayed }
)

export type Scenario = Values<typeof scenario>
