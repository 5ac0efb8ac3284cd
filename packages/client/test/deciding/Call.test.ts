import { Cause, describe, Effect, Exit, expect, Fiber, it, Result, TestClock } from "#test/effect"
import { type CallError, Io } from "#client/McpError"
import type { ServerRequestHandler } from "#client/ServerRequestHandler"
import { Call, type Home } from "#internal/call/Call"
import type { CallOptions } from "#internal/call/options"
import { parseSettings } from "#internal/runtime/settings"
import { aLifetime, settle, started } from "./support.js"

/** A client whose calls have a second. */
const aHome = Effect.map(aLifetime, (lifetime) => ({
  lifetime,
  settings: Result.getOrThrow(parseSettings({ timeout: 1_000 }))
}))

const broken = new Io({ message: "It broke.", reason: "broken", delivery: "not-run" })

/** Gives the call itself, once it has ended. */
const made = (home: Home, options?: CallOptions) => Call.run(home, "A call", options, Effect.succeed)

const report = (call: Call, ...steps: Array<number>) =>
  Effect.sync(() => steps.forEach((progress) => call.progress!.push({ progress }, 0)))

describe("a call", () => {
  it.scoped("has its own timeout, or else the client's", () =>
    Effect.gen(function* () {
      const home = yield* aHome
      expect((yield* made(home)).deadline.left).toBe(1_000)
      expect((yield* made(home, { timeout: 50 })).deadline.left).toBe(50)
    })
  )

  it.scoped.each([{ timeout: -1 }, { headers: { "no name": "x" } }])("does not begin with the options %j", (options) =>
    Effect.gen(function* () {
      const error = yield* Effect.flip(made(yield* aHome, options))
      expect([error._tag, error.delivery]).toEqual(["InvalidOption", "not-run"])
    })
  )

  it.scoped("has headers and asks for progress only if its caller does", () =>
    Effect.gen(function* () {
      const home = yield* aHome
      const plain = yield* made(home, {})
      expect([plain.caller.headers, plain.progress]).toEqual([undefined, undefined])
      expect((yield* made(home, { headers: { "X-User": "ann" } })).caller.headers).toEqual({ "x-user": "ann" })
    })
  )

  it.scoped("fails as unknown if it was sent, or has a key that an earlier call may have used", () =>
    Effect.gen(function* () {
      const home = yield* aHome
      const deliveryOf = (options: CallOptions, sent: boolean) =>
        Call.run(home, "A call", options, (call) => (sent && call.delivery.sent(), Effect.fail(broken))).pipe(
          Effect.flip,
          Effect.map(({ delivery }) => delivery)
        )
      expect(yield* deliveryOf({}, false)).toBe("not-run")
      expect(yield* deliveryOf({}, true)).toBe("unknown")
      expect(yield* deliveryOf({ key: "order-1" }, false)).toBe("unknown")
    })
  )

  it.scoped("frees its connection, however it ends", () =>
    Effect.gen(function* () {
      const home = yield* aHome
      const freed: Array<string> = []
      const ends: Record<string, Effect.Effect<unknown, CallError>> = {
        success: Effect.void,
        failure: Effect.fail(broken),
        defect: Effect.die("A bug"),
        interruption: Effect.never
      }
      for (const [name, end] of Object.entries(ends)) {
        const use = (call: Call) => (call.deadline.own({ abort: () => freed.push(name) }), end)
        yield* Fiber.interrupt((yield* started(Call.run(home, "A call", undefined, use))).fiber)
      }
      expect(freed).toEqual(["success", "failure", "defect", "interruption"])
    })
  )

  it.scoped("is refused by a client that is closing, unless it is a parting one", () =>
    Effect.gen(function* () {
      const home = yield* aHome
      const call = yield* made(home)
      yield* home.lifetime.close(100)
      const use = ({ deadline }: Call) => Effect.succeed(deadline.failure?._tag ?? "goes on")
      expect(yield* Call.run(home, "A call", undefined, use)).toBe("Io")
      expect(yield* call.aside(home, "A poll", {}, use)).toBe("Io")
      expect(yield* call.aside(home, "Cancelling", {}, use, true)).toBe("goes on")
    })
  )

  it.scoped("lends an aside its headers, handler and timeouts, but not its delivery", () =>
    Effect.gen(function* () {
      const home = yield* aHome
      const call = yield* made(home, { headers: { "x-user": "ann" }, timeout: 50, key: "order-1" })
      const handler = (call.handler = {} as ServerRequestHandler)
      call.delivery.sent()
      const aside = yield* call.aside(home, "A listing", {}, Effect.succeed)
      expect(aside.handler).toBe(handler)
      expect([aside.caller.headers, aside.deadline.left]).toEqual([{ "x-user": "ann" }, 50])
      expect(aside.delivery.ofCall).toBe("not-run")
    })
  )

  it.scoped("sends a request that may have run again only if it is a read, or the caller says that it is safe", () =>
    Effect.gen(function* () {
      const home = yield* aHome
      const [plain, safe] = [yield* made(home), yield* made(home, { safe: true })]
      expect(plain.maySendAgain("tools/call")).toBe(true)
      for (const call of [plain, safe]) call.delivery.sent()
      expect(["tools/call", "vendor/charge", "ping"].map((method) => plain.maySendAgain(method))).toEqual([
        false,
        false,
        true
      ])
      expect(safe.maySendAgain("tools/call")).toBe(true)
    })
  )
})

describe("a call's progress", () => {
  /** A callback that takes this long for each report, and what it has done. */
  const taking = (millis: number) => {
    const log: Array<unknown> = []
    const onProgress: CallOptions["onProgress"] = ({ progress }) =>
      Effect.sleep(millis).pipe(
        Effect.map(() => log.push(progress)),
        Effect.onInterrupt(() => Effect.sync(() => log.push("interrupted")))
      )
    return { log, options: { onProgress } }
  }

  it.scoped("reaches the callback before the outcome reaches the caller, and nothing follows that", () =>
    Effect.gen(function* () {
      const { log, options } = taking(100)
      let call!: Call
      const running = yield* started(
        Call.run(yield* aHome, "A call", options, (own) => Effect.as(report((call = own), 1, 2), "done"))
      )
      yield* report(call, 3)
      yield* TestClock.adjust(199)
      expect([log, yield* running.outcome]).toEqual([[1], "waiting"])
      yield* TestClock.adjust(1)
      expect([log, yield* running.outcome]).toEqual([[1, 2], Exit.succeed("done")])
    })
  )

  it.scoped("gives a callback that hangs one whole timeout after the reply, and keeps the outcome", () =>
    Effect.gen(function* () {
      const { log, options } = taking(Infinity)
      const running = yield* started(
        Call.run(yield* aHome, "A call", options, (call) =>
          Effect.as(Effect.zip(report(call, 1), Effect.sleep(900)), "done")
        )
      )
      yield* TestClock.adjust(1_899)
      expect(yield* running.outcome).toBe("waiting")
      yield* TestClock.adjust(1)
      expect([yield* running.outcome, log]).toEqual([Exit.succeed("done"), ["interrupted"]])
    })
  )

  it.scoped("does not hold up a call whose work was interrupted", () =>
    Effect.gen(function* () {
      const { log, options } = taking(100)
      const running = yield* started(
        Call.run(yield* aHome, "A call", options, (call) => Effect.all([report(call, 1), settle, Effect.interrupt]))
      )
      yield* settle
      expect([Cause.hasInterruptsOnly((yield* running.outcome).cause), log]).toEqual([true, ["interrupted"]])
    })
  )
})
