import { Effect, Layer, Queue, Stream } from "#test/effect"
import { ChannelTransport, McpClient, McpError } from "effect-mcp-client"

export const greeting = { protocolVersion: "2025-11-25", capabilities: { tools: {} } }

/**
 * A session-era server on one shared stream, as a child process is. `take` sees each message first, with the run of the
 * server that got it, and gives something truthy for one that it has dealt with.
 */
export const channelTransport = (take, options = {}) =>
  Effect.gen(function* () {
    const runs = []
    const open = Effect.map(Queue.unbounded(), (out) => {
      const say = (message) => Queue.offerUnsafe(out, JSON.stringify({ jsonrpc: "2.0", ...message }))
      const died = new McpError.Io({ reason: "process", message: "The server exited.", delivery: "unknown" })
      const run = { got: [], say, exit: () => (Effect.runSync(Queue.fail(out, died)), true) }
      runs.push(run)
      const send = (line) => {
        const message = JSON.parse(line)
        const { id, method } = message
        run.got.push(message)
        if (take(message, run) || id === undefined || method === undefined || method === "tools/call") return
        say(
          method === "initialize"
            ? { id, result: greeting }
            : { id, error: { code: -32601, message: "No such method" } }
        )
      }
      return { send: (line) => Effect.sync(() => send(line)), incoming: Stream.rechunk(Stream.fromQueue(out), 1) }
    })
    return { runs, transport: yield* Layer.build(ChannelTransport.layer({ open, ...options })) }
  })

export const overChannel = (take, options = {}) =>
  Effect.flatMap(channelTransport(take, options), ({ runs, transport }) =>
    Effect.map(Effect.provide(McpClient.makeTransport(options), transport), (client) => ({ runs, client }))
  )
