import * as fc from "effect/FastCheck"
import { McpError } from "effect-mcp-client"
import { aiSdkTools, openAiServer, sdkClient } from "effect-mcp-client/adapters"
import { describe, expect, it, vi } from "vitest"

const text = (words) => ({ type: "text", text: words })
const png = { type: "image", data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB", mimeType: "image/png" }
const tool = (name, rest = {}) => ({ name, inputSchema: { type: "object" }, ...rest })
const sourceOf = (callTool, tools = [tool("tool")]) => ({ listTools: async () => tools, callTool: vi.fn(callTool) })
const told = (result, options?) =>
  sdkClient(
    sourceOf(async () => ({ content: [], ...result })),
    options
  ).callTool({ name: "tool" })

describe("a result", () => {
  it.for([
    [{ content: [text("Two found")], structuredContent: { n: 2 } }, [text("Two found"), text(`{"n":2}`)]],
    [{ content: [text(`{ "n": 2 }`)], structuredContent: { n: 2 } }, [text(`{ "n": 2 }`)]],
    [{ content: [text("hi")], structuredContent: { result: "hi" } }, [text("hi")]],
    [{ structuredContent: [0] }, [text("[0]")]],
    [{ structuredContent: false }, [text("false")]],
    [{ toolResult: "old" }, [text("old")]],
    [{ toolResult: 0 }, [text("0")]],
    [{ toolResult: { content: [1] } }, [text(`{"content":[1]}`)]],
    [{ toolResult: { content: [text("inner"), png] } }, [text("inner"), png]],
    [{ content: [text("")] }, [text("The tool gave no output.")]],
    [{ content: [{ type: "resource", resource: { uri: "a:b", mimeType: "image/png", blob: png.data } }] }, [png]],
    [{ content: [{ ...png, annotations: {}, _meta: {} }] }, [png]],
    [{ content: [png], structuredContent: { copy: png.data } }, [png, text(`{"copy":"(binary data left out)"}`)]],
    [
      { content: [{ ...png, data: "SUkqAA==", mimeType: "image/tiff" }] },
      [text(`{"type":"image","data":"(binary data left out)","mimeType":"image/tiff"}`)]
    ]
  ])("%j", async ([result, content]) => {
    expect((await told(result)).content).toEqual(content)
  })

  it("stays a failure, also under toolResult", async () => {
    expect(await told({ isError: true })).toEqual({ content: [text("The tool gave no reason.")], isError: true })
    expect(await told({ toolResult: { content: [text("no")], isError: true } })).toMatchObject({ isError: true })
  })

  it("is cut at 100,000 characters unless told otherwise, and then has no structured content", async () => {
    const result = { structuredContent: { long: "x".repeat(200_000) } }
    expect(await told(result)).toEqual({
      content: [expect.anything(), text("[The result was cut: these are the first 100000 of its 200011 characters.]")]
    })
    expect(await told(result, { maxResultLength: Infinity })).toMatchObject(result)
  })

  it("is cut to a well-formed start of itself, with a note just when something is missing", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ unit: fc.constantFrom("a", "é", "😀"), minLength: 1 }), { minLength: 1 }),
        fc.integer({ min: 1, max: 40 }),
        async (texts, maxResultLength) => {
          const { content } = await told({ content: texts.map(text) }, { maxResultLength })
          const [kept, note] = content
            .map((part) => part.text)
            .join("")
            .split("[")
          expect(texts.join("").startsWith(kept) && kept.isWellFormed()).toBe(true)
          expect([0, 1]).toContain(Math.min(maxResultLength, texts.join("").length) - kept.length)
          expect(note !== undefined).toBe(kept !== texts.join(""))
        }
      ),
      { seed: 1 }
    ))
})

describe("a call that failed", () => {
  const failing = async (error, annotations?) => {
    const source = sourceOf(() => Promise.reject(error), [tool("tool", { annotations })])
    return sdkClient(source).callTool({ name: "tool" })
  }
  const io = (delivery, message = "It broke.") => new McpError.Io({ reason: "broken", message, delivery })
  const rpc = (data?) => new McpError.RpcError({ code: -32603, message: "No.", data, delivery: "answered" })
  const warning = "The tool may have run. Do not repeat the call: check whether it took effect, or tell the user."

  it.for([
    ["was lost", io("unknown"), {}, `It broke. ${warning}`],
    ["is idempotent", io("unknown"), { idempotentHint: true }, `It broke. ${warning}`],
    ["met a gateway's advice", io("unknown", "502: Busy, please try again later."), {}, `502: Busy. ${warning}`],
    ["was lost behind a bridge", rpc({ delivery: "unknown" }), {}, `No. ${warning}`],
    ["met a defect", new Error("Odd."), {}, `Odd. ${warning}`],
    ["ran", new McpError.InvalidResult({ message: "Bad.", delivery: "answered" }), {}, `Bad. ${warning}`],
    ["only reads", io("unknown", "It broke. The request may have run."), { readOnlyHint: true }, "It broke."],
    ["did not run", io("not-run", "Busy. Try again later."), {}, "Busy. Try again later."],
    ["was declined", rpc(), {}, "No."]
  ])("and %s", async ([, error, annotations, words]) => {
    expect(await failing(error, annotations)).toMatchObject({ content: [text(words)], isError: true })
  })

  it("gives the program its error's tag and delivery", async () => {
    expect((await failing(io("not-run")))._meta).toEqual({
      "effect-mcp-client/failure": { kind: "Io", delivery: "not-run" }
    })
  })

  it("did not run if the program had cancelled it already", async () => {
    const { content } = await told({}, { callOptions: () => ({ signal: AbortSignal.abort(new Error("Late.")) }) })
    expect(content).toEqual([text("The call was cancelled before it was sent. Late.")])
  })

  it("did not run if the list could not be read first", async () => {
    const source = { listTools: () => Promise.reject(io("unknown")), callTool: vi.fn() }
    const { content } = await sdkClient(source).callTool({ name: "tool" })
    expect(content).toEqual([text("The tools could not be listed, so nothing was called. It broke.")])
  })
})

describe("the tools", () => {
  const seenBy = (visibility) => ({ _meta: { ui: { visibility } } })
  const tools = [tool("a.b"), tool("app", seenBy(["app"])), tool("both", seenBy(["app", "model"])), tool("filtered")]
  const filter = ({ name }) => name !== "filtered"

  it("get legal names, and those that are not offered cannot be called", async () => {
    const source = sourceOf(async () => ({ content: [] }), tools)
    expect(Object.keys(await aiSdkTools(source, { filter }))).toEqual([expect.stringMatching(/^a_b_/), "both"])
    for (const name of ["app", "filtered", "none"]) {
      expect(await openAiServer(source, { filter }).callTool(name, null)).toEqual([
        text(`There is no tool named ${name}.`)
      ])
    }
    expect(source.callTool).not.toHaveBeenCalled()
  })

  it("get the program's options and the framework's, and either signal cancels", async () => {
    const [own, given] = [new AbortController(), new AbortController()]
    const source = sourceOf(async () => ({ content: [] }))
    const client = sdkClient(source, {
      callOptions: () => ({ timeout: 1, safe: true, meta: { a: 1 }, signal: own.signal })
    })
    await client.callTool({ name: "tool", _meta: { b: 2 } }, undefined, { timeout: 2, signal: given.signal })
    const options = source.callTool.mock.calls[0]![2]
    expect(options).toMatchObject({ timeout: 2, safe: true, meta: { a: 1, b: 2 }, signal: { aborted: false } })
    own.abort()
    expect(options.signal.aborted).toBe(true)
  })

  it.for([
    [Promise.resolve(), {}, /await/],
    [{ files: sourceOf(() => {}) }, {}, /connectAll/],
    [sourceOf(() => {}), { schemas: "strict" }, /"openai" or "gemini"/],
    [sourceOf(() => {}), { maxResultLength: NaN }, /maxResultLength/]
  ])("are refused for a wrong source or option, with %$", async ([source, options, message]) => {
    const error = await aiSdkTools(source, options).catch((error) => error)
    expect(McpError.isMcpError(error) && error.message).toMatch(message)
  })
})

it("waits for an async filter", async () => {
  const source = sourceOf(async () => ({ content: [] }), [tool("read"), tool("delete")])
  const filter = async ({ name }) => name === "read"
  expect(Object.keys(await aiSdkTools(source, { filter }))).toEqual(["read"])
  expect(await sdkClient(source, { filter }).callTool({ name: "delete" })).toMatchObject({ isError: true })
  expect(source.callTool).not.toHaveBeenCalled()
})

it("tells of a callOptions that throws as a call that did not run", async () => {
  const callOptions = () => JSON.parse("{")
  expect((await told({}, { callOptions }))._meta).toMatchObject({
    "effect-mcp-client/failure": { delivery: "not-run" }
  })
})

it.for(["#name", "Name", "urn:tool#/$defs/name", "urn:tool#name"])(
  "writes out the local reference %s",
  async ($ref) => {
    const $defs = { name: { $id: "Name", $anchor: "name", type: "string" } }
    const inputSchema = { $id: "urn:tool", properties: { who: { $ref } }, $defs }
    const { tools } = await sdkClient(sourceOf(vi.fn(), [tool("tool", { inputSchema })])).listTools()
    expect(tools[0]!.inputSchema).toEqual({ type: "object", properties: { who: { type: "string" } } })
  }
)
