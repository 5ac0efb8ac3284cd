import { Effect, settled, TestClock } from "#test/effect"
import type * as Protocol from "effect-mcp-client/Protocol"
import { TestServer } from "effect-mcp-client/testing"

export const paramsOf = (request: TestServer.Request | undefined) =>
  (request?.message?.params ?? {}) as Record<string, unknown> & { _meta?: Record<string, unknown> }

/** Answers every request for `method` in the server's place. */
export const answer = (
  method: string,
  result: (request: TestServer.Request) => Protocol.JsonObject,
  more: TestServer.Fault = {}
): TestServer.Fault => ({
  on: method,
  times: Infinity,
  respond: (request) => ({ json: { jsonrpc: "2.0", id: request.message?.id, result: result(request) } }),
  ...more
})

export const sent = (method: string) =>
  Effect.flatMap(TestServer.TestServer, (server) => server.requests).pipe(
    Effect.map((requests) => requests.filter((request) => request.method === method))
  )

export const count = (method: string) => Effect.map(sent(method), (requests) => requests.length)

/** Lets everything happen that needs no time. */
export const settle = settled

/** Moves the clock in steps, so that what one sleep's end sets off gets its turn too. */
export const pass = (millis: number, step = millis) =>
  Effect.andThen(settle, Effect.repeatN(Effect.andThen(TestClock.adjust(step), settle), millis / step - 1))
