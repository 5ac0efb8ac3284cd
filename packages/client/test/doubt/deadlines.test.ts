import { Clock, describe, Effect, expect, Fiber, it, Option, Schedule, Stream, TestClock } from "#test/effect"
import { BearerAuth } from "effect-mcp-client"
import {
  breaks,
  during,
  echo,
  ends,
  event,
  eventStream,
  forever,
  form,
  log,
  replyTo,
  resumes,
  settle,
  stays,
  text,
  withClient,
  withServer
} from "../support.js"
import { overChannel } from "./channel.js"

const question = (id, params = form) => ({ jsonrpc: "2.0", id, method: "elicitation/create", params })
const visit = { mode: "url", message: "Sign in", url: "https://example.com/", elicitationId: "e" }
const declinesAfter = (time) => () => Effect.delay(Effect.succeed({ action: "decline" }), time)
const accepts = () => Effect.succeed({ action: "accept" })
const asks = {
  name: "asks",
  run: (_, call) => Effect.map(call.ask("elicitation/create", form), ({ action }) => action)
}
const timeOf = (effect) => Effect.andThen(Effect.result(effect), Clock.currentTimeMillis)
const every = (millis, make) => Stream.map(Stream.fromSchedule(Schedule.spaced(millis)), (n) => event(make(n)))

describe("a deadline", () => {
  for (const method of ["ping", "roots/list", "elicitation/create"]) {
    it.effect(
      `is not renewed by ${method} on its call's own stream`,
      withClient({ client: { onElicit: declinesAfter(0) } }, function* ({ client, server }) {
        yield* server.inject({
          on: "tools/call",
          respond: { headers: eventStream, body: every(300, (id) => ({ ...question(id), method })) }
        })
        expect(yield* during("2 seconds", timeOf(client.callTool("echo", {}, { timeout: 1000 })))).toBe(1000)
      })
    )
  }

  it.effect(
    "is not paused by requests for roots, however slow their answers",
    withClient(
      { client: { onListRoots: () => Effect.delay(Effect.succeed([]), 450) } },
      function* ({ client, server }) {
        const body = every(300, (id) => ({ ...question(id), method: "roots/list" }))
        yield* server.inject({ on: "tools/call", respond: { headers: eventStream, body } })
        expect(yield* during("5 seconds", timeOf(client.callTool("echo", {}, { timeout: 1000 })))).toBe(1000)
      }
    )
  )

  it.effect(
    "gets back the time that a person took, and no more",
    withClient({ client: { onElicit: declinesAfter(5000) } }, function* ({ client, server }) {
      const body = Stream.concat(Stream.take(every(600, question), 1), Stream.never)
      yield* server.inject({ on: "tools/call", respond: { headers: eventStream, body } })
      expect(yield* during("10 seconds", timeOf(client.callTool("echo", {}, { timeout: 1000 })))).toBe(6000)
    })
  )

  it.scoped("on a shared stream is paused only for the call that asked", () =>
    Effect.gen(function* () {
      let asker
      const take = ({ id, params, result }, { say }) =>
        params?.name === "asks"
          ? ((asker = id), say(question("q")))
          : result && say({ id: asker, result: text(result.action) })
      const { client } = yield* overChannel(take, { timeout: 1000, onElicit: declinesAfter(5000) })
      const hung = yield* Effect.forkChild(timeOf(client.callTool("hangs")))
      yield* settle
      expect([yield* during("5 seconds", client.callTool("asks")), yield* Fiber.join(hung)]).toEqual([
        text("decline"),
        1000
      ])
    })
  )

  it.effect(
    "of a call that the server has in hand is not paused by another's sign-in",
    withServer({}, function* ({ connect, server }) {
      const auth = BearerAuth.layerEffect({
        token: Effect.succeed("t"),
        refresh: ({ askPerson }) => askPerson(Effect.sleep(5000))
      })
      const client = yield* Effect.provide(connect({ timeout: 1000 }), auth)
      const hung = yield* Effect.forkChild(timeOf(client.callTool("forever")))
      yield* Effect.andThen(settle, server.inject({ on: "tools/call", respond: { status: 401 } }))
      expect([yield* during("5 seconds", client.callTool("echo")), yield* Fiber.join(hung)]).toEqual([text("ok"), 1000])
    })
  )

  it.scoped("is paused by a slow reader of a shared stream, but not for ever by a stuck one", () =>
    Effect.gen(function* () {
      const take = ({ id, method }, { say }) => {
        if (method !== "tools/call") return
        for (let n = 0; n < 1500; n++) say(log(n))
        say({ id, result: text("done") })
      }
      const outcomeWith = (pause) =>
        Effect.gen(function* () {
          const onNotification = ({ params }) => (params.data === 0 ? Effect.sleep(pause) : Effect.void)
          const { client } = yield* overChannel(take, { timeout: 1000, closeTimeout: 1, onNotification })
          return yield* during("2 minutes", Effect.merge(client.callTool("any")))
        })
      expect([yield* outcomeWith("30 seconds"), (yield* outcomeWith("3 minutes"))._tag]).toEqual([
        text("done"),
        "Timeout"
      ])
      yield* TestClock.adjust("2 minutes")
    })
  )

  it.effect(
    "outlasts polls that bring nothing, which are paced",
    withClient({ client: { listen: false } }, function* ({ client, seen, server }) {
      yield* server.inject({
        on: (r) => r.method === "tools/call" || resumes(r),
        times: Infinity,
        respond: ends("id: p\nretry: 0\ndata:\n\n")
      })
      expect((yield* during("10 seconds", Effect.flip(client.callTool("echo", {}, { timeout: 10_000 }))))._tag).toBe(
        "Timeout"
      )
      expect((yield* seen("GET")).length).toBeLessThan(50)
    })
  )

  it.effect(
    "is paused while a person is at a URL, until the server says that they are done",
    withClient({ client: { onElicit: accepts } }, function* ({ client, server }) {
      const done = Stream.take(
        every(300_000, () => ({ method: "notifications/elicitation/complete", params: { elicitationId: "e" } })),
        1
      )
      yield* server.inject({
        on: "tools/call",
        respond: {
          headers: eventStream,
          body: Stream.make(event(question("q", visit))).pipe(Stream.concat(done), Stream.concat(Stream.never))
        }
      })
      expect(yield* during("10 minutes", timeOf(client.callTool("echo")))).toBe(360_000)
    })
  )

  it.effect(
    "lets a stateless server poll for that person, who is asked once",
    withServer({ era: "stateless" }, function* ({ connect, seen, server }) {
      let asked = 0
      const client = yield* connect({ onElicit: () => (asked++, accepts()) })
      const inputRequests = { visit: { method: "elicitation/create", params: visit } }
      const respond = (r) => ({ json: replyTo(r, { resultType: "input_required", inputRequests }) })
      yield* server.inject({ on: ({ at }) => at < 90_000, times: Infinity, respond })
      expect([yield* during("2 minutes", client.callTool("echo")), asked]).toMatchObject([text("ok"), 1])
      expect((yield* seen("tools/call")).length).toBeLessThan(100)
    })
  )
})

describe("what a call started ends with it", () => {
  for (const [how, respond] of Object.entries({
    breaks: breaks(event(question("q"))),
    "has its reply": (r) => ends(event(question("q")), event(replyTo(r)))
  })) {
    it.effect(
      `its question, when it ${how}`,
      withServer({}, function* ({ connect, server }) {
        let withdrawn = false
        const client = yield* connect({
          onElicit: () => Effect.onInterrupt(Effect.never, () => Effect.sync(() => (withdrawn = true)))
        })
        yield* server.inject({
          on: "tools/call",
          respond: (r) => {
            const { body, headers } = typeof respond === "function" ? respond(r) : respond
            return { headers, body: Stream.tap(body, (piece) => Effect.sleep(piece.includes("result") ? 100 : 0)) }
          }
        })
        yield* during("1 second", Effect.ignore(client.callTool("echo")))
        expect(withdrawn).toBe(true)
      })
    )
  }

  it.effect(
    "its work at the server, when its stream is lost",
    withClient({ replay: false }, function* ({ client, server }) {
      yield* server.inject({ on: "tools/call", cut: { afterEvents: 0 } })
      yield* during("1 second", Effect.flip(client.callTool("forever")))
      expect((yield* server.runs).map(({ state }) => state)).toEqual(["cancelled"])
    })
  )

  it.effect(
    "its work at the server, when a detached client closes",
    withServer({}, function* ({ connect, server }) {
      yield* Effect.scoped(
        Effect.flatMap(connect(), (client) =>
          Effect.all([Effect.forkChild(Effect.ignore(client.callTool("forever"))), settle, client.detach])
        )
      )
      yield* settle
      expect((yield* server.runs).map(({ state }) => state)).toEqual(["cancelled"])
    })
  )

  it.effect(
    "a sign-in, unless another call waits for it",
    withServer({}, function* ({ connect, server }) {
      const auth = BearerAuth.layerEffect({
        token: Effect.succeed("t"),
        refresh: ({ askPerson }) => askPerson(Effect.never)
      })
      const client = yield* Effect.provide(connect({ listen: false }), auth)
      yield* server.inject({ on: "ping", times: 2, respond: { status: 401 } })
      const calls = yield* Effect.tap(Effect.replicateEffect(Effect.forkChild(client.ping), 2), settle)
      const states = yield* Effect.forEach(calls, (call) =>
        Effect.all([Fiber.interrupt(call), settle, client.state.get])
      )
      expect(states.map(([, , { _tag }]) => _tag)).toEqual(["SigningIn", "Connected"])
    })
  )

  it.effect(
    "a handshake that was swallowed, though the listener waits for it too",
    withClient({}, function* ({ client, server }) {
      yield* server.inject({ on: "initialize", delay: "1 day" })
      yield* Effect.andThen(server.restart, TestClock.adjust("1 second"))
      const call = during("1 second", Effect.isSuccess(client.callTool("echo", {}, { timeout: 1000 })))
      expect([yield* call, yield* call]).toEqual([false, true])
    })
  )

  it.effect(
    "an answer to notifications/initialized that never comes",
    withServer({ faults: [{ on: "notifications/initialized", delay: "1 day" }] }, function* ({ connect }) {
      expect(yield* (yield* during("5 seconds", connect())).callTool("echo")).toEqual(text("ok"))
    })
  )
})

describe("open questions", () => {
  it.effect(
    "past the cap wait their turn, and a ping does not",
    withServer({ tools: [asks, echo, forever] }, function* ({ connect, seen, server }) {
      const client = yield* connect({ maxOpenQuestions: 2, timeout: 500, onElicit: declinesAfter(1000) })
      const calls = yield* Effect.forkChild(
        Effect.all(Array(6).fill(timeOf(client.callTool("asks"))), { concurrency: 6 })
      )
      yield* settle
      yield* server.inject({
        on: "tools/call",
        respond: (r) => stays(event({ id: "p", method: "ping" }), event(replyTo(r)))
      })
      yield* Effect.andThen(client.callTool("echo"), settle)
      expect([(yield* seen("POST")).map(({ message }) => message), yield* Fiber.poll(calls)]).toEqual([
        [{ jsonrpc: "2.0", id: "p", result: {} }],
        Option.none()
      ])
      expect((yield* during("3 seconds", Fiber.join(calls))).sort()).toEqual([1000, 1000, 2000, 2000, 3000, 3000])
      expect((yield* server.runs).map(({ state }) => state)).toEqual(Array(6).fill("done"))
    })
  )
})

it.effect(
  "a wall clock that is set back moves no deadline",
  withServer({}, function* ({ connect }) {
    const clock = yield* Clock.current
    let setBack = 0
    const millis = () => Clock.currentTimeMillisUnsafe(clock) - setBack
    const steady = () => Clock.monotonicTimeNanosUnsafe(clock)
    const wall = Object.assign(Object.create(clock), {
      // Effect 3's names, then Effect 4's.
      unsafeCurrentTimeMillis: millis,
      unsafeCurrentTimeNanos: steady,
      currentTimeMillisUnsafe: millis,
      currentTimeNanosUnsafe: () => BigInt(millis()) * 1_000_000n,
      monotonicTimeNanosUnsafe: steady,
      sleep: (duration) => clock.sleep(duration)
    })
    const client = yield* Clock.provide(connect(), wall)
    const call = yield* Effect.forkChild(timeOf(client.callTool("forever", {}, { timeout: 1000 })))
    yield* settle
    setBack = 600_000
    expect(yield* during("2 seconds", Fiber.join(call))).toBe(1000)
  })
)
