/** A client of a child process. Loaded only by a program that starts one. */
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import * as StdioTransport from "effect-mcp-client/StdioTransport"
import { attempt } from "../run.js"

interface Options extends Omit<StdioTransport.Options, "onStderr">, McpClient.ClientOptions {
  readonly onStderr?: ((line: string) => unknown) | undefined
}

/** The words are the server's own, so they appear as they would if it were run by hand. */
const passOn = (line: string): void => void process.stderr.write(`${line}\n`)

export const overStdio = ({
  onStderr = passOn,
  ...options
}: Options): Effect.Effect<McpClient.McpClient, CallError, Scope.Scope> =>
  StdioTransport.layer({ ...options, onStderr: (line) => attempt(() => onStderr(line)) }).pipe(
    Layer.provide(NodeCommandExecutor.layer),
    Layer.provide(NodeFileSystem.layer),
    Layer.build,
    Effect.flatMap((transport) => Effect.provide(McpClient.makeTransport(options), transport))
  )
