import { Agent, type MCPServer, Runner } from "@openai/agents-core"
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents-core/testing"
import { openAiServer } from "effect-mcp-client/adapters"
import type { Driver } from "./Driver.js"

export const runner = new Runner({ tracingDisabled: true })

/** The framework writes `_` for whatever else is in a name than letters and digits. */
export const scriptedModel = (name: string, args: string | Record<string, unknown>): ScriptedModel =>
  new ScriptedModel([[functionCall(name.replace(/\W/g, "_"), args, { callId: "1" })], [assistantMessage("Done")]])

export const toldTo = (model: ScriptedModel): string => JSON.stringify(model.lastCall?.request.input.at(-1))

export const openAi: Driver = {
  cancels: true,
  image: /"type":"input_image","image":"data:image\/png;base64,/,
  converse: async (source, { args, name, options, signal }) => {
    const model = scriptedModel(name, args)
    const server: MCPServer = openAiServer(source, options)
    const mcpConfig = { convertSchemasToStrict: options?.schemas === "openai" }
    await runner.run(new Agent({ name: "Agent", model, mcpServers: [server], mcpConfig }), "Go", { signal })
    return { offered: JSON.stringify(model.firstCall?.request.tools), told: toldTo(model) }
  }
}
