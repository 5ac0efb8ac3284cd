/** What runs in the browser. A test calls these functions through `globalThis.page`. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { BearerAuth, FetchWire, McpClient, type McpError, type Protocol } from "effect-mcp-client"

const textOf = ({ content }: Protocol.CallToolResult): string =>
  content.map((block) => (block.type === "text" ? block.text : "")).join("")

/** A failure comes back as a value, since an error's fields do not leave the page. */
const scenario =
  <A>(use: (client: McpClient.McpClient) => Effect.Effect<A, McpError.CallError, Scope.Scope>) =>
  (url: string, token?: string): Promise<unknown> =>
    McpClient.make({
      url,
      resume: Schedule.intersect(Schedule.spaced(10), Schedule.recurs(3)),
      onElicit: () => Effect.succeed({ action: "accept", content: { name: "Ada" } })
    }).pipe(
      Effect.flatMap(use),
      Effect.scoped,
      (program) => (token === undefined ? program : Effect.provide(program, BearerAuth.layer(token))),
      Effect.provide(FetchWire.layer),
      Effect.catchAll(({ _tag, delivery, message }) => Effect.succeed({ _tag, delivery, message })),
      Effect.runPromise
    )

const tour = scenario((client) =>
  Effect.gen(function* () {
    const call = (...args: Parameters<typeof client.callTool>) => Effect.map(client.callTool(...args), textOf)
    const until = (text: string) =>
      Effect.repeat(Effect.delay(call("waits"), 10), { until: (now) => now.includes(text) })
    yield* client.listTools
    const progress: Array<number> = []
    const onProgress = (step: Protocol.Progress) => Effect.sync(() => progress.push(step.progress))
    yield* call("count", { to: 3 }, { onProgress })

    const notifications = yield* client.subscribe
    yield* client.subscribeResource("demo://note")
    yield* call("change-lists")
    yield* call("write-note", { note: "new" })
    // A listener that had to wait for its preflight may open after the first call, which brings a gap.
    const events = Stream.filter(notifications, (one) => !McpClient.isGap(one))
    const heard = yield* Stream.runCollect(Stream.take(events, 4))

    const waiting = yield* Effect.fork(call("wait"))
    yield* until(`"waiting":1`)
    yield* Fiber.interrupt(waiting)
    return {
      era: client.server.era,
      echo: yield* call("echo", { message: "héllo" }),
      progress,
      heard: [...heard].map(({ method }) => method).sort(),
      elicited: yield* call("ask-form"),
      routed: yield* call("route", { region: "north" }),
      afterInterrupt: yield* until(`"cancelled":1`)
    }
  })
)

/** Progress goes to the console, where a test can see that it has arrived. */
const call = (url: string, name: string, args: Protocol.JsonObject, token?: string): Promise<unknown> =>
  scenario((client) =>
    client.listTools.pipe(
      Effect.andThen(client.callTool(name, args, { onProgress: () => Effect.sync(() => console.log("progress")) })),
      Effect.map(textOf)
    )
  )(url, token)

Object.assign(globalThis, { page: { tour, call } })
