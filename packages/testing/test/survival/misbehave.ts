/** Servers that bend the rules, made of an honest `TestServer` and a wire that rewrites what passes. */
import { Schedule, Stream } from "#test/effect"
import type { Wire } from "effect-mcp-client"
import type { TestServer } from "effect-mcp-client/testing"
import type { Scenario } from "./scenario.js"

/** Gives the listener's events other ids, and treats its cursor accordingly. Calls' streams stay honest. */
export const withIds = (wire: Wire.Wire, habit: Scenario["ids"]): Wire.Wire => {
  if (habit === "honest") return wire
  const listeners = new Set<string>()
  return {
    exchange: (request, receiver) => {
      const { "last-event-id": cursor, ...rest } = request.headers
      const stream = cursor?.split(":")[0]
      const isListener = request.method === "GET" && (!stream || !cursor.includes(":") || listeners.has(stream))
      if (!isListener) return wire.exchange(request, receiver)
      const headers = habit === "replays-all" && stream ? { ...rest, "last-event-id": `${stream}:0` } : rest
      const decoder = new TextDecoder()
      let count = 0
      let text = ""
      const renamed = (id: string) => (habit === "one-for-all" ? "same" : habit === "restarted" ? `${++count}` : id)
      const onChunk = (chunk: Uint8Array) => {
        const lines = (text + decoder.decode(chunk, { stream: true })).split("\n")
        text = lines.pop()!
        const whole = lines.map((line) => {
          if (!line.startsWith("id: ")) return `${line}\n`
          listeners.add(line.slice(4).split(":")[0]!)
          return `id: ${renamed(line.slice(4))}\n`
        })
        if (whole.length > 0) receiver.onChunk(new TextEncoder().encode(whole.join("")))
      }
      const onEnd = () => (text && receiver.onChunk(new TextEncoder().encode(text)), receiver.onEnd())
      return wire.exchange(
        { ...request, headers },
        { onHead: (head) => receiver.onHead(head), onChunk, onEnd, onError: (error) => receiver.onError(error) }
      )
    }
  }
}

const declined = ({ message }: TestServer.Request): TestServer.Response => ({
  json: { jsonrpc: "2.0", id: message?.id, error: { code: -32603, message: "Subscription limit reached" } }
})

/** Questions that take no person, for ten minutes, and never the reply. */
const flood = ({ message }: TestServer.Request): TestServer.Response => ({
  headers: { "content-type": "text/event-stream" },
  body: Stream.fromSchedule(Schedule.spaced(7000)).pipe(
    Stream.take(85),
    Stream.map(
      (n) => `data: ${JSON.stringify({ jsonrpc: "2.0", id: `${message?.id}-${n}`, method: "roots/list" })}\n\n`
    )
  )
})

/** The faults that a scenario only names: the method that each aims at, and its answer. */
export const habits = {
  declined: { method: "subscriptions/listen", respond: declined },
  flooded: { method: "tools/call", respond: flood }
}
