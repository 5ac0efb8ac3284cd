import { describe, Effect, Exit, expect, it, TestClock } from "#test/effect"
import { Io, MediaType, MissingMediaType, Refused, SessionLost, StreamEnded } from "#client/McpError"
import { awaitBriefly, callEnded, callResumed, Continuity } from "#internal/listener/Continuity"
import { Hub, oneOrigin } from "#internal/listener/Hub"
import type { Position } from "#internal/stream/Position"
import { aLifetime, started } from "./support.js"

/** `losses` gives the kinds of loss that have been announced since it was last asked. */
const aCore = Effect.map(aLifetime, (lifetime) => {
  const hub = new Hub(oneOrigin)
  const announced: Array<string> = []
  hub.lose = ({ _tag }) => void announced.push(_tag)
  return { hub, lifetime, losses: () => announced.splice(0) }
})

const at = (cursor: string | undefined, trusted: boolean) => ({ cursor, trusted }) as Position
const fields = { message: "No.", delivery: "unknown" } as const
const broken = new Io({ ...fields, reason: "broken" })
const refused = (status: number) => new Refused({ ...fields, status, headers: {}, body: "" })

describe("a listener's first opening", () => {
  it.scoped.each([
    { when: "nothing has been sent", sent: false, subscribed: true, millis: 500, expected: [] },
    { when: "a subscriber's request went first", sent: true, subscribed: true, millis: 0, expected: ["ListenerLate"] },
    { when: "it is prompt, with no subscriber", sent: true, subscribed: false, millis: 100, expected: [] },
    { when: "it is slow, with no subscriber", sent: true, subscribed: false, millis: 101, expected: ["ListenerLate"] },
    { when: "its asker waits for it", sent: true, subscribed: true, millis: 500, awaited: true, expected: [] }
  ])("announces $expected when $when", ({ awaited, expected, millis, sent, subscribed }) =>
    Effect.gen(function* () {
      const core = yield* aCore
      const stream = new Continuity(core, awaited)
      if (subscribed) yield* core.hub.subscribe
      if (sent) core.hub.assumptions++
      yield* TestClock.adjust(millis)
      stream.opened()
      expect(core.losses()).toEqual(expected)
    })
  )

  it.scoped("gives one gap after attempts that failed, unless its asker waits for it", () =>
    Effect.gen(function* () {
      const core = yield* aCore
      const [unawaited, awaited] = [new Continuity(core), new Continuity(core, true)]
      core.hub.assumptions++
      for (const stream of [unawaited, awaited]) stream.broke("Refused.")
      yield* TestClock.adjust(60_000)
      awaited.opened()
      expect(core.losses()).toEqual([])
      unawaited.opened()
      expect(core.losses()).toEqual(["ListenerNotResumed"])
    })
  )

  it.scoped("is announced as far off, once, if that is known", () =>
    Effect.gen(function* () {
      const core = yield* aCore
      const stream = new Continuity(core)
      for (const cause of ["Declined.", "Declined again."]) stream.down({ _tag: "ListenerDown", cause })
      expect(core.losses()).toEqual(["ListenerDown"])
    })
  )

  it.scoped("is late for whoever stopped waiting for it", () =>
    Effect.gen(function* () {
      const core = yield* aCore
      const stream = new Continuity(core)
      const waiter = yield* started(awaitBriefly(core, Effect.never, 500))
      yield* TestClock.adjust(500)
      expect(yield* waiter.outcome).toEqual(Exit.void)
      stream.opened()
      expect(core.losses()).toEqual(["ListenerLate"])
    })
  )
})

describe("a listener that has worked", () => {
  const working = Effect.map(aCore, (core) => {
    const stream = new Continuity(core)
    stream.opened()
    return { ...core, stream }
  })

  it.scoped.each([
    { from: at("5", true), expected: [] },
    { from: at("5", false), expected: ["ListenerNotResumed"] },
    { from: at(undefined, true), expected: ["ListenerNotResumed"] },
    { from: undefined, expected: ["ListenerNotResumed"] }
  ])("announces $expected when it is opened again from $from", ({ expected, from }) =>
    Effect.gen(function* () {
      const { hub, losses, stream } = yield* working
      hub.assumptions++
      stream.broke("Cut.")
      yield* TestClock.adjust(1_000)
      expect(losses()).toEqual([])
      stream.opened(from)
      expect(losses()).toEqual(expected)
    })
  )

  it.scoped("counts as open only from its last opening until it breaks or is stopped", () =>
    Effect.gen(function* () {
      const { stream } = yield* working
      stream.broke("Cut.")
      expect(stream.open).toBeUndefined()
      yield* TestClock.adjust(30)
      stream.opened()
      expect(stream.open?.time).toBe(30)
      stream.stopped()
      expect(stream.open).toBeUndefined()
    })
  )

  it.scoped("announces each break that lasts ten seconds, once", () =>
    Effect.gen(function* () {
      const { losses, stream } = yield* working
      for (const cause of ["Cut.", "Cut again."]) {
        stream.broke(cause)
        yield* TestClock.adjust(9_999)
        stream.broke("Refused.")
        expect(losses()).toEqual([])
        yield* TestClock.adjust(1)
        expect(losses()).toEqual(["ListenerDown"])
        stream.down({ _tag: "ListenerError" })
        stream.opened(at("5", true))
        yield* TestClock.adjust(60_000)
        expect(losses()).toEqual([])
      }
    })
  )

  it.scoped("says nothing more of a break once it is over, or is given up", () =>
    Effect.gen(function* () {
      const { losses, stream } = yield* working
      stream.broke("Cut.")
      stream.broke("Refused.")
      stream.opened(at("5", true))
      yield* TestClock.adjust(60_000)
      stream.broke("Cut.")
      stream.givenUp(refused(405))
      yield* TestClock.adjust(60_000)
      expect(losses()).toEqual(["ListenerStopped"])
    })
  )

  it.scoped("stops without a gap when the client closes", () =>
    Effect.gen(function* () {
      const { lifetime, losses, stream } = yield* working
      yield* lifetime.close(0)
      stream.givenUp(broken)
      expect(losses()).toEqual([])
    })
  )
})

describe("a listener that is given up before it has worked", () => {
  const noStream = [
    ...[404, 405, 501].map(refused),
    new SessionLost(fields),
    new MediaType({ ...fields, mediaType: "text/html" }),
    new MissingMediaType(fields)
  ]

  it.scoped("gives no gap if the server offers no stream, unless it has declared one", () =>
    Effect.gen(function* () {
      const core = yield* aCore
      for (const cause of noStream) {
        new Continuity(core).givenUp(cause)
        expect(core.losses()).toEqual([])
        new Continuity(core).givenUp(cause, true)
        expect(core.losses()).toEqual(["ListenerStopped"])
      }
    })
  )

  it.scoped("gives a gap for any other fault, unless its asker waits and so gets the error", () =>
    Effect.gen(function* () {
      const core = yield* aCore
      for (const cause of [refused(403), broken]) {
        new Continuity(core).givenUp(cause)
        expect(core.losses()).toEqual(["ListenerStopped"])
        new Continuity(core, true).givenUp(cause)
        expect(core.losses()).toEqual([])
      }
    })
  )
})

describe("a call's stream", () => {
  it.scoped("gives a gap when it is resumed from ids that cannot be believed", () =>
    Effect.gen(function* () {
      const core = yield* aCore
      callResumed(core, "tools/call", at("5", true))
      expect(core.losses()).toEqual([])
      callResumed(core, "tools/call", at("5", false))
      expect(core.losses()).toEqual(["CallResumedInDoubt"])
    })
  )

  it.scoped.each([
    { method: "resources/read", streamed: true, cause: undefined, gap: true },
    { method: "tools/call", streamed: false, cause: broken, gap: true },
    { method: "resources/read", streamed: false, cause: broken, gap: false },
    { method: "tools/call", streamed: false, cause: new StreamEnded(fields), gap: false },
    { method: "subscriptions/listen", streamed: true, cause: broken, gap: false },
    { method: "events/stream", streamed: true, cause: broken, gap: false }
  ])("of $method, streamed: $streamed, ends by $cause._tag with a gap: $gap", ({ cause, gap, method, streamed }) =>
    Effect.gen(function* () {
      const core = yield* aCore
      callEnded(core, method, streamed, cause)
      expect(core.losses()).toEqual(gap ? ["CallStreamEnded"] : [])
    })
  )

  it.scoped("ends without a gap when the client closes", () =>
    Effect.gen(function* () {
      const core = yield* aCore
      yield* core.lifetime.close(0)
      callEnded(core, "tools/call", true)
      expect(core.losses()).toEqual([])
    })
  )
})
