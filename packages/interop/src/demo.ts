// Starts a real server of each era on loopback, and runs the same program against both.
import { Console, Effect } from "effect"
import { McpClient, type Protocol } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import { type Running, startEverything, startOfficial } from "./servers/index.js"

type Calls = ReadonlyArray<readonly [tool: string, args: Protocol.JsonObject]>

const onProgress = ({ progress, total }: Protocol.Progress) => Console.log(`    progress ${progress}/${total ?? "?"}`)

const tour = (calls: Calls) =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const { era, protocolVersion } = client.server
    yield* Console.log(`  ${era} era, revision ${protocolVersion}`)

    const tools = yield* client.listTools
    yield* Console.log(`  ${tools.length} tools: ${tools.map((tool) => tool.name).join(", ")}`)

    for (const [tool, args] of calls) {
      yield* Console.log(`  ${tool} ${JSON.stringify(args)}`)
      const { content } = yield* client.callTool(tool, args, { onProgress })
      for (const part of content) yield* Console.log(`    ${part.type === "text" ? part.text : part.type}`)
    }
  })

const visit = (name: string, start: () => Promise<Running>, calls: Calls) =>
  Effect.acquireUseRelease(
    Effect.promise(start),
    ({ url }) =>
      Console.log(`\n${name} at ${url}`).pipe(
        Effect.andThen(tour(calls).pipe(Effect.provide(NodeMcpClient.layer({ url }))))
      ),
    (server) => Effect.promise(server.stop)
  )

await Effect.runPromise(
  Effect.all([
    visit("@modelcontextprotocol/server-everything", () => startEverything(), [
      ["echo", { message: "hi" }],
      ["trigger-long-running-operation", { duration: 1, steps: 4 }]
    ]),
    visit("@modelcontextprotocol/server", () => startOfficial("stateless"), [
      ["echo", { message: "hi" }],
      ["count", { to: 4, pauseMs: 250 }]
    ])
  ])
)
