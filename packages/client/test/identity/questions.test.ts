// On a shared stream a question names no call, so it may be for one that was given up.
import { Effect, expect, Fiber, it } from "#test/effect"
import { overChannel } from "../doubt/channel.js"
import { pass, settle } from "../features/script.js"
import { form, text } from "../support.js"

const interrupt = ({ fiber }) => Fiber.interrupt(fiber)
const andThen = (next) => (call) => Effect.andThen(interrupt(call), next(call))

it.effect.each([
  { since: "was interrupted", end: interrupt, asked: "client" },
  { since: "timed out", end: () => pass(1_000), asked: "client" },
  { since: "was interrupted 59 seconds ago", end: andThen(() => pass(59_000)), asked: "client" },
  { since: "was interrupted a minute ago", end: andThen(() => pass(60_000)), asked: "bob" },
  { since: "was interrupted, and then answered", end: andThen(({ reply }) => reply), asked: "bob" },
  { since: "was answered", end: ({ reply }) => reply, asked: "bob" }
])("where ann's call $since, a question during bob's goes to the handler of $asked", ({ asked, end }) =>
  Effect.gen(function* () {
    const handlers = []
    const handler = (name) => ({ onElicit: () => Effect.sync(() => (handlers.push(name), { action: "decline" })) })
    const { client, runs } = yield* overChannel(() => false, handler("client"))
    const [{ got, say }] = runs
    const fiber = yield* Effect.forkChild(client.callTool("pay", {}, { ...handler("ann"), timeout: 1_000 }))
    yield* settle
    const { id } = got.find(({ method }) => method === "tools/call")
    yield* end({ fiber, reply: Effect.sync(() => say({ id, result: text("ok") })) })
    yield* Effect.forkChild(client.callTool("pay", {}, handler("bob")))
    yield* settle
    say({ id: "q", method: "elicitation/create", params: form })
    yield* settle
    expect(handlers).toEqual([asked])
  }).pipe(Effect.scoped)
)
