import * as Old from "@effect/schema/Schema"
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type McpClient, type McpError, McpTool, type Protocol, StandardTool } from "effect-mcp-client"
import { expectTypeOf, it } from "vitest"

declare const client: McpClient.McpClient
type Failure = McpError.CallError | McpError.ToolError
type Fields = { readonly at: Date; readonly count: number }
const fields = Schema.Struct({ at: Schema.Date, count: Schema.Int.pipe(Schema.positive()) })

it("takes its types from effect/Schema", () => {
  const mirror = McpTool.make("mirror", { parameters: fields, result: fields })
  expectTypeOf(mirror).parameter(0).toEqualTypeOf<Fields>()
  expectTypeOf(mirror).returns.toEqualTypeOf<Effect.Effect<Fields, Failure, McpClient.McpClient>>()
  // @ts-expect-error The control: a wrong assertion does not compile.
  expectTypeOf(mirror).returns.toEqualTypeOf<Effect.Effect<Fields, McpError.CallError, McpClient.McpClient>>()
})

it("takes its types from @effect/schema", () => {
  const old = Old.Struct({ at: Old.Date, count: Old.Int.pipe(Old.positive()) })
  const mirror = McpTool.make("mirror", { parameters: old, result: old })
  expectTypeOf(mirror).parameter(0).toEqualTypeOf<Fields>()
  expectTypeOf(mirror).returns.toEqualTypeOf<Effect.Effect<Fields, Failure, McpClient.McpClient>>()
})

it("needs no schema, and no service once a client is given", () => {
  expectTypeOf(McpTool.make("mirror").on(client)()).toEqualTypeOf<Effect.Effect<Protocol.CallToolResult, Failure>>()
})

it("requires what its schemas require", () => {
  class Suffix extends Context.Service<Suffix, string>()("Suffix") {}
  const result = Schema.transformOrFail(Schema.String, Schema.String, {
    decode: (text) => Effect.map(Suffix, (suffix) => text + suffix),
    encode: Effect.succeed
  })
  const call = McpTool.make("say", { parameters: Schema.Struct({ text: Schema.String }), result })({ text: "a" })
  expectTypeOf(call).toEqualTypeOf<Effect.Effect<string, Failure, Suffix | McpClient.McpClient>>()
})

it("takes a Standard Schema's input as its arguments", () => {
  const parameters = Schema.standardSchemaV1(Schema.Struct({ count: Schema.NumberFromString }))
  expectTypeOf(StandardTool.make("mirror", { parameters })).parameter(0).toEqualTypeOf<{ readonly count: string }>()
})

it("refuses a schema of the other kind", () => {
  // @ts-expect-error Fields are not a schema.
  McpTool.make("add", { parameters: { a: Schema.Number } })
  // @ts-expect-error An Effect schema is not a Standard Schema.
  StandardTool.make("add", { result: fields })
})
