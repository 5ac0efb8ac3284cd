// A call by name lists the tools first, and that wait is the call's too.
import { sdkClient } from "effect-mcp-client/adapters"
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest"

const tools = [{ name: "echo", inputSchema: { type: "object" } }]
const never = () => new Promise(() => {})
const sourceOf = (listTools) => ({ listTools, callTool: vi.fn(async () => ({ content: [] })) })
const failed = (delivery) => ({ isError: true, _meta: { "effect-mcp-client/failure": { delivery } } })

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }))
afterEach(() => void vi.useRealTimers())

describe.each([
  { step: "listing", listTools: never, filter: undefined },
  { step: "filter", listTools: async () => tools, filter: never }
])("a call whose $step hangs", ({ filter, listTools }) => {
  it("ends with its signal, and leaves no timer", async () => {
    const [source, controller] = [sourceOf(listTools), new AbortController()]
    const call = sdkClient(source, { filter }).callTool({ name: "echo" }, { signal: controller.signal })
    await vi.advanceTimersByTimeAsync(1_000)
    controller.abort(new Error("Stopped"))
    await expect(call).rejects.toThrow("Stopped")
    expect([source.callTool.mock.calls, vi.getTimerCount()]).toEqual([[], 0])
  })

  it.each(["timeout", "maxTotalTimeout"])("ends with its %s, as not run", async (name) => {
    const [source, ended] = [sourceOf(listTools), vi.fn()]
    void sdkClient(source, { filter })
      .callTool({ name: "echo" }, { [name]: 1_000 })
      .then(ended)
    await vi.advanceTimersByTimeAsync(999)
    expect(ended).not.toHaveBeenCalled()
    await vi.advanceTimersByTimeAsync(1)
    expect(ended.mock.calls).toMatchObject([[failed("not-run")]])
    expect(source.callTool).not.toHaveBeenCalled()
  })

  it.each([
    { by: "the program's timeout", own: { timeout: 1_000 }, millis: 1_000, delivery: "not-run" },
    { by: "the program's maxTimeout", own: { maxTimeout: 1_000 }, millis: 1_000, delivery: "not-run" },
    { by: "ten minutes where none is set", own: {}, millis: 600_000, delivery: "not-run" },
    { by: "its timeout, with a key", own: { key: "k", timeout: 1_000 }, millis: 1_000, delivery: "unknown" }
  ])("ends after $by, as $delivery", async ({ delivery, millis, own }) => {
    const ended = vi.fn()
    void sdkClient(sourceOf(listTools), { filter, callOptions: () => own })
      .callTool({ name: "echo" })
      .then(ended)
    await vi.advanceTimersByTimeAsync(millis - 1)
    expect(ended).not.toHaveBeenCalled()
    await vi.advanceTimersByTimeAsync(1)
    expect(ended.mock.calls).toMatchObject([[failed(delivery)]])
  })

  it.each(["the program's signal", "closing"])("ends with %s, and leaves no timer", async (by) => {
    const [controller, ended] = [new AbortController(), vi.fn()]
    const client = sdkClient(sourceOf(listTools), { filter, callOptions: () => ({ signal: controller.signal }) })
    void client.callTool({ name: "echo" }).then(ended)
    await (by === "closing" ? client.close() : controller.abort())
    await vi.advanceTimersByTimeAsync(0)
    expect([ended.mock.calls, vi.getTimerCount()]).toMatchObject([[[failed("not-run")]], 0])
  })
})

it("a slow listing counts towards the call's total time", async () => {
  const source = sourceOf(() => new Promise((resolve) => setTimeout(resolve, 400, tools)))
  const call = sdkClient(source).callTool({ name: "echo" }, { maxTotalTimeout: 1_000 })
  await vi.advanceTimersByTimeAsync(400)
  await call
  expect(source.callTool.mock.calls).toMatchObject([["echo", {}, { maxTimeout: 600 }]])
})
