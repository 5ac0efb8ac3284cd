/** The server's events, pushed or polled. `TestServer` has none, so these answer in its place. */
import { Effect, Latch, Stream } from "#test/effect"
import type { Protocol } from "effect-mcp-client"
import type { TestServer } from "effect-mcp-client/testing"
import { times } from "./scenario.js"
import type { Story } from "./story.js"
import { reply } from "./tasks.js"

const heartbeatMs = 15_000

export const tenantOf = (headers: TestServer.Request["headers"]) => headers.authorization?.replace("Bearer ", "")

/** Event n is the story's push n. A cursor names an epoch and the last event, and an earlier epoch is forgotten. */
export const makeEvents = (story: Story) => {
  const news = Latch.makeUnsafe()
  let epoch = 0
  let epochBegan = 0
  let idsBegan = 0
  let garbled = 0

  const cursorAt = (n: number) => `${epoch}:${n}`
  const placeOf = ({ message }: TestServer.Request) => {
    const { cursor } = message!.params as Protocol.JsonObject
    if (typeof cursor !== "string") return { seen: story.pushes.length, truncated: false }
    const [of, seen] = cursor.split(":").map(Number)
    return of === epoch ? { seen: seen!, truncated: false } : { seen: epochBegan, truncated: true }
  }
  const after = (seen: number, { headers }: TestServer.Request) =>
    story.pushes.slice(seen).map((_, index) => {
      const n = seen + index + 1
      const data = { n, tenant: tenantOf(headers) }
      return {
        eventId: `e${n - idsBegan}`,
        name: "order",
        timestamp: "2026-01-01T00:00:00Z",
        data,
        cursor: cursorAt(n)
      }
    })

  const poll = (request: TestServer.Request) => {
    const { seen, truncated } = placeOf(request)
    // Few polls before and after the storm keep a run short.
    const nextPollMs = story.now() < times.storm ? Math.max(1000, -story.now()) : heartbeatMs
    const cursor = cursorAt(story.pushes.length)
    return reply(request, { events: after(seen, request), cursor, truncated, nextPollMs })
  }

  const stream = (request: TestServer.Request): TestServer.Response => {
    const _meta = { "io.modelcontextprotocol/subscriptionId": request.message!.id }
    const frame = (kind: string, params: object) =>
      `data: ${JSON.stringify({ jsonrpc: "2.0", method: `notifications/events/${kind}`, params: { ...params, _meta } })}\n\n`
    const place = placeOf(request)
    let { seen } = place
    // Some libraries write NaN, which is not JSON. A replay of the event is sound.
    const replays = story.pushes.length
    const written = (text: string) => (garbled > replays ? text.replace(`"n":${garbled},`, '"n":NaN,') : text)
    const next = Effect.gen(function* () {
      if (seen === story.pushes.length) yield* Effect.timeoutOption(news.await, heartbeatMs)
      const frames = after(seen, request).map((event) => written(frame("event", event)))
      seen = story.pushes.length
      return frames.join("") || frame("heartbeat", { cursor: cursorAt(seen) })
    })
    const active = frame("active", { cursor: cursorAt(seen), truncated: place.truncated, heartbeatMs })
    return {
      headers: { "content-type": "text/event-stream" },
      body: Stream.concat(Stream.make(active), Stream.fromEffectRepeat(next))
    }
  }

  return {
    /** Tells the open streams of the story's new pushes. */
    announce: news.release,

    /** Makes the next event unreadable on the streams that are open. */
    garble: Effect.sync(() => (garbled = story.pushes.length + 1)),

    /** Loses the history. With `renumber`, ids count from 1 again. Open streams must be cut at the same time. */
    forget: (renumber: boolean) => {
      epoch++
      epochBegan = story.pushes.length
      if (renumber) idsBegan = epochBegan
    },

    answer: (request: TestServer.Request): TestServer.Response => {
      if (request.method === "events/poll") return poll(request)
      if (request.method === "events/stream") return stream(request)
      return reply(request, { events: [{ name: "order", delivery: ["push", "poll"] }] })
    }
  }
}
