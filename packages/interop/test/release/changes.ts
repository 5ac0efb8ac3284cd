/** Changes to the report of 0.1.0, as controls for the check. An edit replaces the first place that has its text. */
const change = (change: string, file: string, says: string, ...edits: Array<[string, string]>) => ({
  change,
  in: file,
  says,
  edits
})

const member = (owner: string, text: string): [string, string] => [`${owner} {`, `${owner} {\n${text}\n`]

export const breaks = [
  change("a removed entry point", "node", "effect-mcp-client/node: is gone", ['client/node"', 'client/nodejs"']),
  change("a removed name", "promise", "promise isGap: is gone", ["export const isGap", "const isGap"]),
  change("a removed type", "auth", "OAuth Storage: is gone", ["export type Storage", "type Storage"]),
  change("a value turned type-only", "client", "McpClient fresh: is no longer a value", [
    "export { fresh }",
    "export type { fresh }"
  ]),
  change("a removed option", "promise", "(options).keepAlive: is gone", ["readonly keepAlive?", "readonly keptAlive?"]),
  change("a removed member of a service", "client", "Session.detach: is gone", ["detach():", "leave():"]),
  change("a narrowed option", "promise", "(options).proxy: false is gone", ["string | URL | false", "string | URL"]),
  change("an option that refuses undefined", "promise", "(options).keepAlive", [
    "keepAlive?: boolean | undefined",
    "keepAlive?: boolean"
  ]),
  change("a narrowed parameter of a method", "client", "McpClient.setLogLevel(level)", [
    "setLogLevel(level: P.LogLevel)",
    'setLogLevel(level: "debug")'
  ]),
  change("a new required parameter", "promise", ".detach(why): is new and required", [
    "detach():",
    "detach(why: string):"
  ]),
  change(
    "a new required option",
    "client",
    "(options).name: is new and required",
    member("interface ClientOptions extends Handlers", "name: string")
  ),
  change("an option turned required", "testing", "(options).pageSize: is now required", ["pageSize?:", "pageSize:"]),
  change("a new result variant", "client", "startTool()<A>: may now be", [
    "type StartedTool =",
    'type StartedTool = { _tag: "Asked" }'
  ]),
  change("a new error", "client", "<E>: may now be ToolError", ["type CallError =", "type CallError = ToolError |"]),
  change("a new error behind Promises", "promise", "isMcpError(): may now be", ['| "Frame"', '| "Frame" | "Denied"']),
  change("a new requirement of a Layer", "testing", "layerWire()<RIn>", [
    "Layer<TestServer | Wire.Wire>",
    "Layer<TestServer | Wire.Wire, never, Wire.Wire>"
  ]),
  change("a service that a Layer stops giving", "testing", "layerWire()<ROut>", [
    "Layer<TestServer | Wire.Wire>",
    "Layer<TestServer>"
  ]),
  change(
    "a new duty for a user's Wire",
    "client",
    "Wire Wire.close: is new and required",
    member("interface Wire", "close(): void")
  ),
  change(
    "a new duty for a user's store",
    "promise",
    ".keys: is new and required",
    member("interface OAuthStore", "keys(): string[]")
  ),
  change("a wider argument to a user's callback", "promise", ".onStderr(line)", [
    "(line: string)",
    "(line: string | null)"
  ]),
  change("a new error with Effect 4", "v4", "v4 McpClient McpClient.ping<E>", [
    "ping: Call<void>",
    "ping: Effect.Effect<void, McpError | string>"
  ])
]

export const additions = [
  change(
    "new exports, options, parameters and members, and a class turned interface",
    "client",
    "",
    ["export type CallError", "export const more: number\nexport type CallError"],
    member("interface ClientOptions extends Handlers", "name?: string"),
    member("interface McpClient", "readonly more: Effect.Effect<void, string>"),
    member("interface Wire", "close?(): void"),
    member("interface SavedSession", "cookies?: string"),
    ["setLogLevel(level: P.LogLevel)", "setLogLevel(level: P.LogLevel | 0, options?: CallOptions)"],
    ["class SessionState {\n    private requests\n    private idPrefix", "interface SessionState {\nlose(): void"],
    [
      "const layer: (options: Options) => Layer.Layer<McpClient, CallError, Wire>",
      "const layer: <R = never>(options: Options) => Layer.Layer<McpClient | Session, CallError, Wire | R>"
    ]
  ),
  change(
    "a new member, and an overload that opts in to a new result",
    "promise",
    "",
    member(
      "interface Client",
      'resumeTool(): void\nstartTool(name: string, args: P.JsonObject, options: { ask: true }): Promise<"asked">'
    )
  )
]
