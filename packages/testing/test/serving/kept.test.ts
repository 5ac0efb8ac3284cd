// One client that is kept running, and lent to several commands.
import { Effect, expect, Fiber, it, Latch, Logger, loggingTo, Queue, Stream } from "#test/effect"
import { Questions } from "#hosts/serving/Questions"
import { channelTo, serve } from "#hosts/serving/serve"
import { borrow, lend } from "#hosts/serving/sharing"
import { overChannel } from "../../../client/test/doubt/channel.js"
import { pass, settle } from "../../../client/test/features/script.js"
import { during, echo, form, log, text, until, withClient } from "../../../client/test/support.js"

const lent = (client, questions = new Questions()) =>
  lend(client, { questions, about: {}, used: Effect.void, stop: Effect.void, endings: () => 0 })

const borrowed = (offering, options = {}) =>
  Effect.flatMap(borrow({ open: channelTo(offering), ...options }), ({ client }) => client)

it.scoped("a command that is behind gets a whole burst of logs before its result, and holds up no other", () =>
  Effect.gen(function* () {
    // More than fit in the way to the host and in an ordinary feed together.
    const burst = Array.from({ length: 2_500 }, (_, n) => n)
    const { client } = yield* overChannel(({ id, method, params }, { say }) => {
      if (method !== "tools/call") return
      if (params.name === "noisy") for (const n of burst) say(log(n))
      say({ id, result: text("ok") })
    })
    const offering = lent(client)
    const command = (name, reading) =>
      Effect.gen(function* () {
        const [input, got] = [yield* Queue.unbounded(), []]
        const read = (line) => reading.whenOpen(Effect.sync(() => got.push(JSON.parse(line).params?.data ?? "result")))
        yield* Effect.forkScoped(serve(offering, Stream.fromQueue(input), read))
        yield* Queue.offer(input, JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name } }))
        yield* settle
        return { got, done: until(() => got.includes("result")) }
      })
    const reading = yield* Latch.make()
    const behind = yield* command("noisy", reading)
    yield* (yield* command("quiet", yield* Latch.make(true))).done
    yield* reading.open
    yield* behind.done
    expect(behind.got).toEqual([...burst, "result"])
  })
)

it.effect(
  "the kept client still goes by a tool's hint, though a command sends nothing twice itself",
  withClient({ tools: [{ ...echo, annotations: { readOnlyHint: true } }] }, function* ({ client, server }) {
    const command = yield* borrowed(lent(client))
    yield* server.inject({ on: "tools/call", cut: "after-run" })
    expect(yield* during("5 seconds", command.callTool("echo"))).toMatchObject(text("ok"))
    expect(yield* server.runs).toHaveLength(2)
  })
)

it.scoped.each([
  { after: 59_000, asked: [], action: "cancel", warnings: [expect.stringContaining("a minute after one was stopped")] },
  { after: 60_000, asked: ["second"], action: "decline", warnings: [] }
])("a question $after ms after another command gave its call up gets $action", ({ after, ...expected }) => {
  const [asked, warnings] = [[], []]
  const logger = Logger.make(({ message }) => warnings.push(String(message)))
  return Effect.gen(function* () {
    const questions = new Questions()
    const { client, runs } = yield* overChannel(() => false, { onElicit: questions.onElicit })
    const offering = lent(client, questions)
    const calling = (name) =>
      Effect.gen(function* () {
        const onElicit = () => Effect.sync(() => (asked.push(name), { action: "decline" }))
        const command = yield* borrowed(offering, { onElicit })
        return yield* Effect.tap(Effect.forkChild(command.callTool("pay")), settle)
      })
    yield* Fiber.interrupt(yield* calling("first"))
    yield* pass(after)
    yield* calling("second")
    runs[0].say({ id: "q", method: "elicitation/create", params: form })
    yield* settle
    const { action } = runs[0].got.find(({ id }) => id === "q").result
    expect({ asked, action, warnings: [...new Set(warnings)] }).toEqual(expected)
  }).pipe(Effect.provide(loggingTo(logger)))
})
