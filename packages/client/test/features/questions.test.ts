import { Effect, expect, it } from "#test/effect"
import { McpError } from "effect-mcp-client"
import { eras, text, withClient, withServer } from "../support.js"

const requestedSchema = {
  type: "object",
  properties: { age: { type: "integer", minimum: 0 }, land: { type: "string", default: "NZ" } },
  required: ["age"]
}
const ask = (call, message) => call.ask("elicitation/create", { message, requestedSchema })
const once = { name: "once", run: (_, call) => Effect.map(ask(call, "Age?"), ({ content }) => JSON.stringify(content)) }
const twice = {
  name: "twice",
  run: ({ tag }, call) =>
    Effect.map(
      Effect.all([ask(call, "First?"), call.ask("roots/list"), ask(call, "Second?")]),
      ([one, { roots }, two]) => `${tag} ${one.content.age} ${roots.length} ${two.action}`
    )
}
const tools = [once, twice]
const aged = (age) => ({ action: "accept", content: { age } })
const answering = ({ requests }, answer) => ({ [Object.keys(requests)[0]]: answer })
const returning = { questions: "return" }

it.effect(
  "goes through rounds in new clients, and leaves roots to the handler",
  withServer({ era: "stateless", tools }, function* ({ connect }) {
    const client = connect({ onListRoots: () => Effect.succeed([{ uri: "file:///a" }]) })
    let step = yield* (yield* client).startTool("twice", { tag: "t" }, returning)
    for (const answer of [aged(7), { action: "decline" }]) {
      expect(step._tag).toBe("InputRequired")
      step = yield* (yield* client).resumeTool(JSON.parse(JSON.stringify(step.handle)), answering(step, answer))
    }
    expect(step).toMatchObject({ _tag: "Done", result: text("t 7 1 decline") })
  })
)

it.effect(
  "sends nothing for a bad answer or handle, and fills in defaults",
  withClient({ era: "stateless", tools }, function* ({ client, seen }) {
    const step = yield* client.startTool("once", {}, returning)
    const { handle } = step
    const good = answering(step, aged(3))
    for (const [given, answers, problem] of [
      [handle, answering(step, aged("3")), "not of type integer"],
      [handle, answering(step, aged(-1)), "out of its bounds"],
      [handle, answering(step, { action: "accept" }), "is required"],
      [handle, {}, "needs an answer"],
      [handle, aged(3), "There is no question"],
      [JSON.stringify(handle), good, "is text"],
      [{ ...handle, version: 3 }, good, "Upgrade"],
      [{ ...handle, origin: "http://other.test" }, good, "are not sent"],
      [{ version: 1, taskId: "t" }, good, "awaitTask"],
      [null, good, "not the handle"]
    ]) {
      const refusal = { _tag: "InvalidOption", delivery: "not-run", message: expect.stringContaining(problem) }
      expect(yield* Effect.flip(client.resumeTool(given, answers))).toMatchObject(refusal)
    }
    expect(yield* seen("tools/call")).toHaveLength(1)
    expect((yield* client.resumeTool(handle, good)).result).toMatchObject(text('{"land":"NZ","age":3}'))
  })
)

const client = { onElicit: () => Effect.succeed(aged(0)) }

for (const era of eras) {
  it.effect(
    `gives each call's question to its own handler: ${era}`,
    withClient({ era, tools, client }, function* ({ client }) {
      const own = (age) => ({ onElicit: () => Effect.as(Effect.yieldNow, aged(age)) })
      const call = (options) => client.callTool("once", {}, options)
      const results = yield* Effect.forEach([own(1), undefined, own(2)], call, { concurrency: 3 })
      expect(results.map(({ content }) => JSON.parse(content[0].text).age)).toEqual([1, 0, 2])
    })
  )
}

it.effect(
  "declares elicitation for a stateless call that has its own handler, and for no other",
  withClient({ era: "stateless" }, function* ({ client: connected, seen }) {
    yield* connected.callTool("echo", {}, client)
    yield* connected.callTool("echo")
    const declared = ({ message }) => message.params._meta["io.modelcontextprotocol/clientCapabilities"].elicitation
    expect((yield* seen("tools/call")).map(declared)).toEqual([{ form: {}, url: {} }, undefined])
  })
)

it.effect.each([
  { era: "stateless", options: undefined },
  { era: "session", options: returning }
])("asks the handler in the $era era with $options", ({ era, options }) =>
  withClient({ era, tools, client }, function* ({ client }) {
    expect(yield* client.startTool("once", {}, options)).toMatchObject({ _tag: "Done" })
  })()
)

const visit = { mode: "url", message: "Link your account", url: "https://bank.test/link", elicitationId: "1" }
const locked = {
  name: "locked",
  run: () =>
    new McpError.RpcError({ code: -32042, message: "Visit", data: { elicitations: [visit] }, delivery: "answered" })
}

it.effect.each([
  { action: "accept", safe: undefined, sends: 1 },
  { action: "accept", safe: true, sends: 2 },
  { action: "decline", safe: true, sends: 1 }
])("puts the URL of error -32042 to the handler once: $action, safe $safe", ({ action, safe, sends }) =>
  withServer({ tools: [locked] }, function* ({ connect, seen }) {
    const asked = []
    const client = yield* connect({ onElicit: (params) => Effect.sync(() => (asked.push(params), { action })) })
    expect(yield* Effect.flip(client.callTool("locked", {}, { safe }))).toMatchObject({ code: -32042 })
    expect([asked, (yield* seen("tools/call")).length]).toEqual([[visit], sends])
  })()
)

it.effect(
  "gives error -32042 as it is where there is no handler",
  withClient({ tools: [locked] }, function* ({ client }) {
    expect(yield* Effect.flip(client.callTool("locked"))).toMatchObject({ data: { elicitations: [visit] } })
  })
)
