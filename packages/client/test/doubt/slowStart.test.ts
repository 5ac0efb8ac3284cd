import { describe, Effect, expect, Fiber, it, Queue, Stream, TestClock } from "#test/effect"
import { Bridge, McpClient } from "effect-mcp-client"
import { eras, initialize, text } from "../support.js"
import { channelTransport, greeting } from "./channel.js"

const declines = ({ id }, { say }) => say({ id, error: { code: -32601, message: "No such method" } })
const gives =
  (result) =>
  ({ id }, { say }) =>
    say({ id, result })

const call = { "tools/call": gives(text("ok")) }
const methodsIn = {
  session: { ...call, initialize: gives(greeting) },
  stateless: { ...call, "server/discover": gives({ supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }) }
}

/** Each run of this server reads nothing for `startsIn` seconds, and then all that has come. */
const slowServer = (startsIn, methods, options = {}) =>
  Effect.gen(function* () {
    const unread = []
    const take = (message, run) => {
      run.since ??= now
      return unread.push([message, run])
    }
    let now = 0
    const pass = (seconds) =>
      Effect.gen(function* () {
        for (const until = now + seconds; now < until; now++) {
          yield* TestClock.adjust("1 second")
          for (const [message, run] of unread.splice(0)) {
            if (now < run.since + startsIn) unread.push([message, run])
            else if (message.id !== undefined) (methods[message.method] ?? declines)(message, run)
          }
        }
      })
    const during = (seconds, effect) =>
      Effect.flatMap(Effect.forkChild(effect), (fiber) => Effect.andThen(pass(seconds), Fiber.join(fiber)))
    return { ...(yield* channelTransport(take, options)), during, pass }
  })

const connectAndCall = ({ transport }) =>
  Effect.flatMap(Effect.provide(McpClient.makeTransport(), transport), (client) =>
    Effect.map(client.callTool("echo"), (result) => [client.server.era, result])
  )

describe.each(eras)("a %s server that is slow to start", (era) => {
  for (const seconds of [8, 20, 62]) {
    it.scoped(`and takes ${seconds} seconds is started once`, () =>
      Effect.gen(function* () {
        const server = yield* slowServer(seconds, methodsIn[era])
        expect(yield* server.during(70, connectAndCall(server))).toEqual([era, text("ok")])
        expect(server.runs).toHaveLength(1)
      })
    )
  }

  it.scoped("has as long as a raised timeout allows", () =>
    Effect.gen(function* () {
      const server = yield* slowServer(170, methodsIn[era], { timeout: "3 minutes" })
      expect(yield* server.during(180, connectAndCall(server))).toEqual([era, text("ok")])
      expect(server.runs).toHaveLength(1)
    })
  )

  for (const host of eras) {
    it.scoped(`is started once by a bridge to a ${host} host`, () =>
      Effect.gen(function* () {
        const { pass, runs, transport } = yield* slowServer(30, methodsIn[era])
        const [input, replies] = [yield* Queue.unbounded(), []]
        const send = (line) => Effect.sync(() => void replies.push(JSON.parse(line)))
        yield* Effect.forkScoped(Effect.provide(Bridge.run({ incoming: Stream.fromQueue(input), send }), transport))
        const stamp = {
          "io.modelcontextprotocol/protocolVersion": "2026-07-28",
          "io.modelcontextprotocol/clientCapabilities": {}
        }
        const params = { name: "echo", _meta: host === "session" ? {} : stamp }
        const opening = host === "session" ? [initialize] : []
        const messages = [...opening, { jsonrpc: "2.0", id: "call", method: "tools/call", params }]
        yield* Effect.andThen(
          Effect.forEach(messages, (message) => Queue.offer(input, JSON.stringify(message))),
          pass(40)
        )
        expect(replies.find(({ id }) => id === "call")).toMatchObject({ result: text("ok") })
        expect(runs).toHaveLength(1)
      })
    )
  }
})

for (const [habit, onProbe, starts] of [
  ["ignores the probe", () => {}, 1],
  ["exits on the probe", (_, run) => run.exit(), 2]
]) {
  it.scoped(`a slow server that ${habit} is reached`, () =>
    Effect.gen(function* () {
      const server = yield* slowServer(30, { ...methodsIn.session, "server/discover": onProbe })
      expect(yield* server.during(70, connectAndCall(server))).toEqual(["session", text("ok")])
      expect(server.runs).toHaveLength(starts)
    })
  )
}

it.scoped("a server that declines the probe at once, and is slow to shake hands, is started once", () =>
  Effect.gen(function* () {
    const { runs, transport } = yield* channelTransport(({ method }) => method === "initialize")
    const connecting = yield* Effect.forkChild(Effect.provide(McpClient.makeTransport(), transport))
    yield* TestClock.adjust("50 seconds")
    gives(greeting)(runs[0].got[1], runs[0])
    expect([(yield* Fiber.join(connecting)).server.era, runs.length]).toEqual(["session", 1])
  })
)

it.scoped("a server that never starts is given up after its second start", () =>
  Effect.gen(function* () {
    const server = yield* slowServer(Infinity, {})
    expect((yield* server.during(127, Effect.flip(connectAndCall(server))))._tag).toBe("Timeout")
    expect(server.runs).toHaveLength(2)
  })
)
