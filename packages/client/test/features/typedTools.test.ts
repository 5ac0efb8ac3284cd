import { checking, Context, Effect, expect, it, Schema } from "#test/effect"
import { McpClient, McpTool, StandardTool } from "effect-mcp-client"
import { server } from "./mirror.js"

const fields = Schema.Struct({ count: Schema.Int })

it.effect("fails with ToolError for isError, and keeps the result", () =>
  Effect.gen(function* () {
    expect(yield* Effect.flip(McpTool.make("broken", { result: fields })())).toMatchObject({
      _tag: "ToolError",
      delivery: "answered",
      tool: "broken",
      message: "broken failed: No such [2J city",
      result: { isError: true }
    })
  }).pipe(Effect.provide(server))
)

it.effect("reads text, or the JSON in it, where there is no structured content", () =>
  Effect.gen(function* () {
    const parameters = Schema.Struct({ text: Schema.String })
    const say = (result, text: string) => McpTool.make("say", { parameters, result })({ text })
    expect(yield* say(Schema.String, "42")).toBe("42")
    expect(yield* say(Schema.Number, "42")).toBe(42)
    expect(yield* say(Schema.Null, "null")).toBe(null)
    expect(yield* say(Schema.Struct({ a: Schema.Number }), ' {"a":1}\n')).toEqual({ a: 1 })
    expect((yield* Effect.flip(say(Schema.Number, "many"))).message).toContain("Expected number")
    const raw = McpTool.make("raw", { parameters: Schema.Any, result: Schema.NullOr(Schema.Number) })
    expect(yield* raw({ structuredContent: 0 })).toBe(0)
    expect(yield* raw({ structuredContent: null })).toBe(null)
    expect(yield* raw({ structuredContent: null, content: [{ type: "text", text: "7" }] })).toBe(7)
  }).pipe(Effect.provide(server))
)

it.effect("needs no schema, and runs on a client that is given", () =>
  Effect.gen(function* () {
    const call = McpTool.make("mirror").on(yield* McpClient.McpClient)()
    expect((yield* call).structuredContent).toEqual({})
    expect((yield* McpTool.make("mirror")({ a: 1 })).structuredContent).toEqual({ a: 1 })
  }).pipe(Effect.provide(server))
)

it.effect("requires what its schemas require", () =>
  Effect.gen(function* () {
    class Suffix extends Context.Service<Suffix, string>()("Suffix") {}
    const result = checking(Schema.String, (text) => Effect.map(Suffix, (suffix) => text + suffix))
    const call = McpTool.make("say", { parameters: Schema.Struct({ text: Schema.String }), result })({ text: "a" })
    expect(yield* Effect.provideService(call, Suffix, "!")).toBe("a!")
  }).pipe(Effect.provide(server))
)

it("says so when a schema is of the other kind", () => {
  expect(() => McpTool.make("add", { parameters: { a: Schema.Number } })).toThrow(/Schema\.Struct/)
  expect(() => StandardTool.make("add", { result: fields })).toThrow(/standardSchemaV1/)
})
