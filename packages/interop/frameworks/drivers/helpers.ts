import Anthropic from "@anthropic-ai/sdk"
import { mcpTools } from "@anthropic-ai/sdk/helpers/beta/mcp"
import { GoogleGenAI, mcpToTool } from "@google/genai"
import { AIMessage } from "@langchain/core/messages"
import { convertToOpenAITool } from "@langchain/core/utils/function_calling"
import { ToolNode } from "@langchain/langgraph/prebuilt"
import { loadMcpTools } from "@langchain/mcp-adapters"
import { sdkClient } from "effect-mcp-client/adapters"
import { type Driver, withProvider } from "./Driver.js"

const lastOf = (list: unknown): string => JSON.stringify([list].flat().at(-1))

export const anthropic: Driver = {
  cancels: false,
  image: /"type":"image","source":\{"type":"base64"/,
  converse: async (source, { args, name, options }) => {
    const mcp = sdkClient(source, options)
    const tools = mcpTools((await mcp.listTools()).tools, mcp)
    const replies = [
      { role: "assistant", content: [{ type: "tool_use", id: "1", name, input: args }], stop_reason: "tool_use" },
      { role: "assistant", content: [{ type: "text", text: "Done" }], stop_reason: "end_turn" }
    ].map((reply) => ({ ...reply, usage: { input_tokens: 1, output_tokens: 1 } }))
    const [first, second] = await withProvider(replies, (baseURL) =>
      new Anthropic({ apiKey: "none", baseURL }).beta.messages
        .toolRunner({ model: "scripted", max_tokens: 100, messages: [{ role: "user", content: "Go" }], tools })
        .runUntilDone()
    )
    return { offered: JSON.stringify(first?.tools), told: lastOf(second?.messages) }
  }
}

export const google: Driver = {
  cancels: false,
  converse: async (source, { args, name, options }) => {
    // Its parameter is typed as a class.
    const tools = [mcpToTool(sdkClient(source, { images: false, ...options }) as never)]
    const replies = [{ functionCall: { name, args } }, { text: "Done" }].map((part) => ({
      candidates: [{ content: { role: "model", parts: [part] } }]
    }))
    const [first, second] = await withProvider(replies, (baseUrl) =>
      new GoogleGenAI({ apiKey: "none", vertexai: false, httpOptions: { baseUrl } }).models.generateContent({
        model: "scripted",
        contents: "Go",
        config: { tools }
      })
    )
    return { offered: JSON.stringify(first?.tools), told: lastOf(second?.contents) }
  }
}

export const langChain: Driver = {
  cancels: true,
  image: /"type":"image","data":"iVBOR/,
  converse: async (source, { args, name, options, signal }) => {
    // Its parameter is typed as a class.
    const tools = await loadMcpTools("mcp", sdkClient(source, options) as never)
    const turn = new AIMessage({ content: "", tool_calls: [{ id: "1", name, args }] })
    const { messages } = await new ToolNode(tools).invoke({ messages: [turn] }, { signal })
    return {
      offered: JSON.stringify(tools.map((tool) => convertToOpenAITool(tool))),
      told: JSON.stringify(messages[0].content)
    }
  }
}
