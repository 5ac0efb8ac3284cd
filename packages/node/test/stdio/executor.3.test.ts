import * as CommandExecutor from "@effect/platform/CommandExecutor"
import * as NodeContext from "@effect/platform-node/NodeContext"
import * as Spawner from "#compat/Spawner"
import { describe, Effect, expect, it, Sink, Stream } from "#test/effect"
import * as McpClient from "effect-mcp-client/McpClient"
import * as StdioTransport from "effect-mcp-client/StdioTransport"
import { startWith } from "../../src/stdio/executor.js"
import { readsLate } from "./child.js"
import { transportTests } from "./transport.js"

describe("with a CommandExecutor", () => transportTests(NodeContext.layer))

it.scopedLive("a reader that returns long after the exit gets every message, and then the exit", () =>
  Effect.flatMap(Spawner.provided, (spawn) => readsLate(startWith(spawn!))).pipe(Effect.provide(NodeContext.layer))
)

it.scopedLive("starts the server with a test double of the executor", () =>
  Effect.gen(function* () {
    const double = {
      pid: 1,
      exitCode: Effect.succeed(42),
      kill: () => Effect.void,
      stdin: Sink.drain,
      stdout: Stream.empty,
      stderr: Stream.make(Buffer.from("only pretending"))
    } as unknown as CommandExecutor.Process
    const error = yield* McpClient.makeTransport().pipe(
      Effect.provide(StdioTransport.layer({ command: "no-such-mcp-server", onStderr: () => Effect.void })),
      Effect.provideService(
        CommandExecutor.CommandExecutor,
        CommandExecutor.makeExecutor(() => Effect.succeed(double))
      ),
      Effect.flip
    )
    expect(error.message).toMatch(/exited with code 42.*only pretending/s)
  })
)
