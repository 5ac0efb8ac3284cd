import { createMcpHandler, McpServer } from "@modelcontextprotocol/server"
import { type EmitOnlyEventHandle, EventsExtension } from "@modelcontextprotocol/server/ext/events"
import { nodeWebhookSender } from "@modelcontextprotocol/server/ext/events/node"
import { memorySkillFiles, SkillCatalog } from "@modelcontextprotocol/server/ext/skills"
import { z } from "zod"
import { listen, type Running } from "./listen.js"
import { toListener } from "./official.js"

export interface RunningExtensions extends Running {
  /** The method and the `Mcp-Name` of each request. */
  readonly seen: Array<string>
  /** The event `tick`, of which the server keeps the last twenty. */
  readonly ticks: EmitOnlyEventHandle<{ n: number }>
  /** Has the server read `files` again. */
  readonly reload: () => Promise<unknown>
}

/** The official Skills and Events extensions. Webhooks may go to `receiver`, though it is on this machine. */
export const startExtensions = async (
  files: Record<string, string | Uint8Array>,
  receiver: string
): Promise<RunningExtensions> => {
  const skills = await SkillCatalog.load(memorySkillFiles(files), { pageSize: 1 })
  const events = new EventsExtension({
    defaultNextPollMs: 10,
    emitBuffer: { maxEvents: 20 },
    getPrincipal: () => "tester",
    trustedOrigins: [new URL(receiver).origin],
    webhookSender: nodeWebhookSender(),
    webhookTtlMs: 600_000
  })
  const ticks = events.registerEvent("tick", {
    emitOnly: true,
    inputSchema: z.object({ region: z.string().meta({ "x-mcp-header": "Region" }).optional() }),
    payloadSchema: z.object({ n: z.number() })
  })
  const makeServer = () => {
    const mcp = new McpServer({ name: "extensions", version: "1.0.0" }, { extensions: [skills, events] })
    const outputSchema = z.object({ celsius: z.number() })
    mcp.registerTool("forecast", { outputSchema }, () => ({ content: [], structuredContent: { celsius: 3 } }))
    return mcp
  }
  const handler = createMcpHandler(makeServer, { legacy: "reject" })
  const seen: Array<string> = []
  const { stop, url } = await listen(
    toListener((request) => {
      seen.push(["mcp-method", "mcp-name"].flatMap((name) => request.headers.get(name) ?? []).join(" "))
      return handler.fetch(request)
    })
  )
  return { url, seen, ticks, reload: () => skills.reload(), stop: () => stop().then(handler.close) }
}
