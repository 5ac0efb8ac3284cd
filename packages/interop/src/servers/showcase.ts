import {
  type CallToolResult,
  completable,
  type InputRequest,
  inputRequired,
  type InputRequiredResult,
  McpServer,
  ResourceTemplate,
  type ServerContext,
  type ServerNotifier
} from "@modelcontextprotocol/server"
import { once } from "node:events"
import { setImmediate, setTimeout } from "node:timers/promises"
import { z } from "zod"

/** What outlives one `McpServer`, since the stateless era makes a new one for each request. */
export interface ShowcaseState {
  note: string
  waiting: number
  cancelled: number
}

export const initialState = (): ShowcaseState => ({ note: "blank", waiting: 0, cancelled: 0 })

export const noteUri = "demo://note"

const text = (value: string): CallToolResult => ({ content: [{ type: "text", text: value }] })

/** Asks the client, then returns its answer as JSON. In the session era the SDK turns this into a request. */
const asking =
  (request: InputRequest) =>
  ({ mcpReq }: ServerContext): CallToolResult | InputRequiredResult =>
    mcpReq.inputResponses?.["answer"] === undefined
      ? inputRequired({ inputRequests: { answer: request } })
      : text(JSON.stringify(mcpReq.inputResponses["answer"]))

const startingWith = (choices: ReadonlyArray<string>) => (typed: string) =>
  choices.filter((choice) => choice.startsWith(typed))

/** Announces changes on the server's own connection, and a resource's only to a client that subscribed. */
const connectionNotifier = (mcp: McpServer): ServerNotifier => {
  const subscribed = new Set<string>()
  mcp.server.setRequestHandler("resources/subscribe", ({ params }) => (subscribed.add(params.uri), {}))
  mcp.server.setRequestHandler("resources/unsubscribe", ({ params }) => (subscribed.delete(params.uri), {}))
  return {
    toolsChanged: () => mcp.sendToolListChanged(),
    promptsChanged: () => mcp.sendPromptListChanged(),
    resourcesChanged: () => mcp.sendResourceListChanged(),
    resourceUpdated: (uri) => void (subscribed.has(uri) && mcp.server.sendResourceUpdated({ uri }))
  }
}

const addCallTools = (mcp: McpServer, state: ShowcaseState): void => {
  mcp.registerTool(
    "echo",
    {
      description: "Returns its message",
      inputSchema: z.object({ message: z.string() }),
      annotations: { readOnlyHint: true }
    },
    ({ message }) => text(`Echo: ${message}`)
  )
  mcp.registerTool(
    "add",
    {
      description: "Adds two numbers, as structured content",
      inputSchema: z.object({ a: z.number(), b: z.number() }),
      outputSchema: z.object({ sum: z.number() })
    },
    ({ a, b }) => ({ ...text(String(a + b)), structuredContent: { sum: a + b } })
  )
  mcp.registerTool("fail", { description: "Returns a result with isError" }, () => ({
    ...text("It failed"),
    isError: true
  }))
  mcp.registerTool(
    "count",
    {
      description: "Reports progress from 1 to `to`",
      inputSchema: z.object({ to: z.number(), pauseMs: z.number().default(0) })
    },
    async ({ to, pauseMs }, { mcpReq }) => {
      const progressToken = mcpReq._meta?.progressToken
      for (let progress = 1; progress <= to; progress++) {
        await (pauseMs > 0 ? setTimeout(pauseMs) : setImmediate())
        if (progressToken === undefined) continue
        await mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress, total: to } })
      }
      return text(`Counted to ${to}`)
    }
  )
  mcp.registerTool("log", { description: "Logs at debug, info and error level" }, async ({ mcpReq }) => {
    for (const level of ["debug", "info", "error"] as const) await mcpReq.log(level, `A message at ${level} level`)
    return text("Logged")
  })
  mcp.registerTool(
    "route",
    {
      description: "Returns the Mcp-Param-Region header that came with the call",
      inputSchema: z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) })
    },
    (_, { http }) => text(http?.req?.headers.get("mcp-param-region") ?? "no header")
  )
  mcp.registerTool("wait", { description: "Runs until it is cancelled" }, async ({ mcpReq: { signal } }) => {
    state.waiting++
    if (!signal.aborted) await once(signal, "abort")
    state.waiting--
    state.cancelled++
    return text("Cancelled")
  })
  mcp.registerTool("waits", { description: "Counts the calls of `wait` that run and that were cancelled" }, () =>
    text(JSON.stringify({ waiting: state.waiting, cancelled: state.cancelled }))
  )
}

const addInputTools = (mcp: McpServer): void => {
  const requests = {
    "ask-form": inputRequired.elicit({ message: "Your name?", requestedSchema: z.object({ name: z.string() }) }),
    "ask-url": inputRequired.elicitUrl({ message: "Confirm in your browser", url: "https://example.com/confirm" }),
    "ask-model": inputRequired.createMessage({
      messages: [{ role: "user", content: { type: "text", text: "Say hello" } }],
      maxTokens: 10
    }),
    "ask-roots": inputRequired.listRoots()
  }
  for (const [name, request] of Object.entries(requests)) {
    mcp.registerTool(name, { description: `Returns the client's answer to ${request.method}` }, asking(request))
  }
}

const addChangeTools = (mcp: McpServer, state: ShowcaseState, notifier: ServerNotifier): void => {
  mcp.registerTool("change-lists", { description: "Announces that all three lists changed" }, () => {
    notifier.toolsChanged()
    notifier.promptsChanged()
    notifier.resourcesChanged()
    return text("Announced")
  })
  mcp.registerTool(
    "write-note",
    { description: `Changes ${noteUri} and tells its subscribers`, inputSchema: z.object({ note: z.string() }) },
    ({ note }) => {
      state.note = note
      notifier.resourceUpdated(noteUri)
      return text("Written")
    }
  )
  mcp.registerTool(
    "push",
    {
      description: "Logs the numbers from 1 to `to` outside the call, on a session's standing stream",
      inputSchema: z.object({ to: z.number() })
    },
    async ({ to }) => {
      for (let data = 1; data <= to; data++) {
        await mcp.sendLoggingMessage({ level: "info", logger: "push", data })
        await setImmediate()
      }
      return text(`Pushed ${to}`)
    }
  )
}

const addResourcesAndPrompts = (mcp: McpServer, state: ShowcaseState): void => {
  mcp.registerResource("note", noteUri, { mimeType: "text/plain" }, (uri) => ({
    contents: [{ uri: uri.href, text: state.note }]
  }))
  const planets = new ResourceTemplate("demo://planets/{name}", {
    list: undefined,
    complete: { name: startingWith(["mars", "mercury", "venus"]) }
  })
  mcp.registerResource("planet", planets, { mimeType: "text/plain" }, (uri, { name }) => ({
    contents: [{ uri: uri.href, text: `The planet ${name}` }]
  }))
  mcp.registerPrompt(
    "greet",
    { argsSchema: z.object({ language: completable(z.string(), startingWith(["Finnish", "French", "Greek"])) }) },
    ({ language }) => ({ messages: [{ role: "user", content: { type: "text", text: `Greet me in ${language}` } }] })
  )
}

/** A server that uses each feature of the protocol once. Stateless HTTP passes the notifier that its listeners share. */
export const makeShowcase = (state: ShowcaseState, notifier?: ServerNotifier): McpServer => {
  const mcp = new McpServer(
    { name: "showcase", version: "1.0.0" },
    { instructions: "Each tool shows one feature.", capabilities: { logging: {}, resources: { subscribe: true } } }
  )
  addCallTools(mcp, state)
  addInputTools(mcp)
  addChangeTools(mcp, state, notifier ?? connectionNotifier(mcp))
  addResourcesAndPrompts(mcp, state)
  return mcp
}
