/** A client of a child process. Loaded only by a program that starts one. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Services } from "effect-mcp-client/ChannelTransport"
import * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import * as StdioTransport from "effect-mcp-client/StdioTransport"
import { attempt } from "../attempt.js"

interface Options extends Omit<StdioTransport.Options, "onStderr"> {
  readonly onStderr?: ((line: string) => unknown) | undefined
}

/** The words are the server's own, so they appear as they would if it were run by hand. */
const passOn = (line: string): void => void process.stderr.write(`${line}\n`)

export const stdioLayer = ({ onStderr = passOn, ...options }: Options): Layer.Layer<Services, CallError> =>
  StdioTransport.layer({ ...options, onStderr: (line) => attempt(() => onStderr(line)) })

export const overStdio = (
  options: Options & McpClient.ClientOptions
): Effect.Effect<McpClient.McpClient, CallError, Scope.Scope> =>
  Effect.flatMap(Layer.build(stdioLayer(options)), (transport) =>
    Effect.provide(McpClient.makeTransport(options), transport)
  )
