import { expect, it } from "vitest"
import { McpClient, type Protocol } from "effect-mcp-client"

it("narrows a notification by its method", () => {
  const all: Array<Protocol.Notification> = [
    { method: "notifications/resources/updated", params: { uri: "a:b" } },
    { method: "notifications/message", params: { level: "info", data: 1 } }
  ]
  const uris: Array<string> = all.flatMap((one) =>
    McpClient.isNotification(one, "notifications/resources/updated") ? [one.params.uri] : []
  )
  expect(uris).toEqual(["a:b"])
})

it("gives a sampling message's content as a typed list", () => {
  const use = { type: "tool_use", id: "1", name: "add", input: {} }
  const names: Array<string> = [use, [{ type: "video" }, { type: "text", text: "Hi" }, use]]
    .flatMap((content) => McpClient.samplingContent({ role: "assistant", content }))
    .map((block) => (block.type === "tool_use" ? block.name : block.type === "text" ? block.text : ""))
  expect(names).toEqual(["add", "Hi", "add"])
})
