import * as fc from "effect/FastCheck"
import { aiSdkTools, openAiServer, sdkClient } from "effect-mcp-client/adapters"
import { describe, expect, it } from "vitest"

const text = (words) => ({ type: "text", text: words })
const sourceOf = (names, rest = {}) => ({
  listTools: async () => names.map((name) => ({ name, inputSchema: { type: "object" }, ...rest })),
  callTool: async (name) => ({ content: [text(JSON.stringify(name))] })
})
const namesOf = async (server) => (await server.listTools()).map(({ name }) => name)

describe("a tool's name", () => {
  const piece = fc.constantFrom("a", "1", "_", "-", ".", " ", "é", "\ud83d", "x".repeat(40))
  const names = fc.uniqueArray(fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join("")))
  const reached = ({ content }) => JSON.parse(content[0].text)

  it("is legal, leads to its tool, and changes only if it must", () =>
    fc.assert(
      fc.asyncProperty(names, async (own) => {
        const tools = await aiSdkTools(sourceOf(own))
        expect(Object.keys(tools)).toHaveLength(own.length)
        for (const [name, tool] of Object.entries(tools)) {
          const target = reached(await tool.execute({}))
          expect(name).toMatch(/^[\w-]{1,64}$/)
          expect(name === target).toBe(/^[\w-]{1,64}$/.test(target))
          expect(reached(await sdkClient(sourceOf(own)).callTool({ name }))).toBe(target)
          expect(reached(await sdkClient(sourceOf(own)).callTool({ name: target }))).toBe(target)
        }
      }),
      { seed: 1, numRuns: 60 }
    ))

  it("stays apart from the others when OpenAI Agents renames it", () =>
    fc.assert(
      fc.asyncProperty(names, async (own) => {
        const server = openAiServer(sourceOf(own))
        const offered = await namesOf(server)
        expect(new Set(offered.map((name) => name.replace(/[^a-z\d]/gi, "_"))).size).toBe(own.length)
        expect((await Promise.all(offered.map((name) => server.callToolResult(name, {})))).map(reached)).toEqual(own)
      }),
      { seed: 1, numRuns: 200 }
    ))

  it("keeps its hyphen there unless another would look the same", async () => {
    const offered = await namesOf(openAiServer(sourceOf(["get-item", "get_item", "put-item"])))
    expect(offered).toEqual([expect.stringMatching(/^get-item_\w+$/), "get_item", "put-item"])
  })

  it("steps aside for a tool that is really called so", async () => {
    const [mended] = await namesOf(openAiServer(sourceOf(["a.b"])))
    const [other, real] = await namesOf(openAiServer(sourceOf(["a.b", mended])))
    expect([real, other === mended]).toEqual([mended, false])
  })

  it("starts with no digit in Gemini's form", async () => {
    expect(Object.keys(await aiSdkTools(sourceOf(["3d"]), { schemas: "gemini" }))[0]).toMatch(/^_3d_/)
  })
})

it("OpenAI Agents gets no pattern that OpenAI refuses, in any form", async () => {
  const inputSchema = { properties: { a: { pattern: "\\p{L}" }, b: { pattern: "\\\\p" } } }
  const [tool] = await openAiServer(sourceOf(["a"], { inputSchema })).listTools()
  expect(tool.inputSchema.properties).toEqual({
    a: { description: expect.stringContaining("p{L}") },
    b: { pattern: "\\\\p" }
  })
})

const told = (callTool) => sdkClient({ ...sourceOf(["a"]), callTool }).callTool({ name: "a" })

it("half of an emoji reaches the model nowhere, and a whole one stays", async () => {
  const [given, mended] = ["😀 \ud83d \\ud83d \ude00", "😀 \ufffd \\ud83d \ufffd"]
  const structuredContent = { [given]: [given] }
  expect(await told(async () => ({ content: [text(given)], structuredContent }))).toEqual({
    content: [text(mended), text(JSON.stringify({ [mended]: [mended] }))],
    structuredContent: { [mended]: [mended] }
  })
  expect((await told(() => Promise.reject(new Error(given)))).content[0].text).toContain(mended)
  const words = (said) => ({ title: said, description: said, annotations: { title: said } })
  expect(await sdkClient(sourceOf(["a"], words(given))).listTools()).toMatchObject({ tools: [words(mended)] })
})

describe("an image", () => {
  const base64 = (hex) => Buffer.from(hex, "hex").toString("base64")
  const big = (number, bytes) => number.toString(16).padStart(2 * bytes, "0")
  const little = (number, bytes) => Buffer.from(big(number, bytes), "hex").reverse().toString("hex")
  const headers = {
    png: (w, h) => base64(`89504e470d0a1a0a0000000d49484452${big(w, 4)}${big(h, 4)}08fbffff`),
    jpeg: (w, h) => base64(`ffd8ffe000040000ffc0001108${big(h, 2)}${big(w, 2)}03`),
    "jpeg, progressive and padded": (w, h) => base64(`ffd8ffc400040000ffffc2001108${big(h, 2)}${big(w, 2)}03`),
    "webp, lossy": (w, h) =>
      base64(`524946461600000057454250565038200a0000000000009d012a${little(w, 2)}${little(h, 2)}`),
    "webp, lossless": (w, h) =>
      base64(`5249464616000000574542505650384c050000002f${little(w - 1 + (h - 1) * 2 ** 14, 4)}`),
    gif: (w, h) => base64(`474946383961${little(w, 2)}${little(h, 2)}00`),
    webp: (w, h) => base64(`524946461600000057454250565038580a00000000000000${little(w - 1, 3)}${little(h - 1, 3)}`)
  }
  const shown = async (data, mimeType?) =>
    (await told(async () => ({ content: [{ type: "image", data, mimeType }] }))).content
  const leftOut = [text(expect.stringContaining("(binary data left out)"))]

  it.for(Object.entries(headers))("in %s has its true type, and at most 8,000 pixels a side", async ([type, make]) => {
    const data = make(8000, 8000)
    for (const label of ["image/png", "image/jpg", "application/octet-stream", undefined]) {
      expect(await shown(data, label)).toEqual([{ type: "image", data, mimeType: `image/${type.split(",")[0]}` }])
    }
    expect([await shown(make(8001, 1)), await shown(make(1, 8001))]).toEqual([leftOut, leftOut])
  })

  it("comes as plain base64", async () => {
    const data = headers.png(1, 1)
    const forUrls = Buffer.from(data, "base64").toString("base64url")
    for (const given of [`data:image/png;base64,${data}`, data.replace(/.{8}/g, "$&\r\n"), forUrls]) {
      expect(await shown(given, "image/png")).toEqual([{ type: "image", data, mimeType: "image/png" }])
    }
  })

  it.for(["", "aGk=", "iVBORw0K", "https://example.com/a.png", headers.png(0, 1)])("%j is left out", async (data) => {
    expect(await shown(data, "image/png")).toEqual(leftOut)
  })
})
