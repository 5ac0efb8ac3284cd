import { Agent } from "@mastra/core/agent"
import { generateText, stepCountIs, type ToolSet } from "ai"
import { MockLanguageModelV4 } from "ai/test"
import { aiSdkTools } from "effect-mcp-client/adapters"
import type { Driver, Heard, Script } from "./Driver.js"

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 }
}

export const scriptedModel = (script?: Script): MockLanguageModelV4 => {
  const calls = script ? [script] : []
  return new MockLanguageModelV4({
    doGenerate: async () => {
      const call = calls.pop()
      return {
        content: call
          ? [{ type: "tool-call", toolCallId: "1", toolName: call.name, input: JSON.stringify(call.args) }]
          : [{ type: "text", text: "Done" }],
        finishReason: { unified: call ? "tool-calls" : "stop", raw: undefined },
        usage,
        warnings: []
      }
    }
  })
}

export const heardBy = ({ doGenerateCalls: requests }: MockLanguageModelV4): Heard => ({
  offered: JSON.stringify(requests[0]?.tools),
  told: JSON.stringify(
    requests.at(-1)?.prompt.filter(({ role }) => role === "tool"),
    (member, value: unknown) => (member === "providerOptions" ? undefined : value)
  )
})

export const aiSdk: Driver = {
  cancels: true,
  image: /"mediaType":"image\/png"/,
  converse: async (source, script) => {
    const model = scriptedModel(script)
    const tools: ToolSet = await aiSdkTools(source, script.options)
    await generateText({ model, tools, prompt: "Go", stopWhen: stepCountIs(2), abortSignal: script.signal })
    return heardBy(model)
  }
}

export const mastra: Driver = {
  cancels: true,
  image: /"mediaType":"image\/png"/,
  converse: async (source, script) => {
    const model = scriptedModel(script)
    const tools = await aiSdkTools(source, script.options)
    const agent = new Agent({ id: "agent", name: "Agent", instructions: "Use a tool.", model, tools })
    await agent.generate("Go", { abortSignal: script.signal })
    return heardBy(model)
  }
}
