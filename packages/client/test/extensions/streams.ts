import { Stream } from "#test/effect"
import type * as Protocol from "effect-mcp-client/Protocol"
import type { TestServer } from "effect-mcp-client/testing"

export type Said = readonly [method: string, params: Protocol.JsonObject]

/** Answers one request for `method` with an event stream of these notifications. */
export const streaming = (method: string, said: Stream.Stream<Said, unknown>): TestServer.Fault => ({
  on: method,
  respond: () => ({
    headers: { "content-type": "text/event-stream" },
    body: Stream.map(
      said,
      ([name, params]) => `data: ${JSON.stringify({ jsonrpc: "2.0", method: `notifications/${name}`, params })}\n\n`
    )
  })
})

export const now = (...said: Array<Said>) => Stream.fromIterable(said)

/** The stream stays open after them. */
export const open = (...said: Array<Said>) => Stream.concat(now(...said), Stream.never)

export const offering = (name: string) => ({ resources: {}, extensions: { [`io.modelcontextprotocol/${name}`]: {} } })
