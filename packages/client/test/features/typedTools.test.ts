import * as Old from "@effect/schema/Schema"
import { Context, describe, Effect, expect, it, Schema } from "#test/effect"
import { McpClient, McpTool, StandardTool } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

const server = TestServer.layer({
  tools: [
    { name: "mirror", run: (args) => Effect.succeed({ content: [], structuredContent: args }) },
    { name: "say", run: ({ text }) => Effect.succeed(String(text)) },
    { name: "raw", run: (args) => Effect.succeed({ content: [], ...args }) },
    { name: "broken", run: () => Effect.fail("No such\u001b[2J\ncity") }
  ]
})
const runs = Effect.flatMap(TestServer.TestServer, ({ runs }) => runs)

const fields = Schema.Struct({ at: Schema.Date, count: Schema.Int.pipe(Schema.positive()) })
const oldFields = Old.Struct({ at: Old.Date, count: Old.Int.pipe(Old.positive()) })

const libraries = [
  {
    library: "effect/Schema",
    mirror: McpTool.make("mirror", { parameters: fields, result: fields }),
    misfit: McpTool.make("mirror", { parameters: fields, result: Schema.Struct({ count: Schema.String }) })
  },
  {
    library: "@effect/schema",
    mirror: McpTool.make("mirror", { parameters: oldFields, result: oldFields }),
    misfit: McpTool.make("mirror", { parameters: oldFields, result: Old.Struct({ count: Old.String }) })
  }
] as const

describe.each(libraries)("with $library", ({ mirror, misfit }) => {
  const at = new Date(0)

  it.effect("encodes the arguments and decodes the result", () =>
    Effect.gen(function* () {
      const call = mirror({ at, count: 2 })
      expect(yield* call).toEqual({ at, count: 2 })
      expect((yield* runs)[0]?.args).toEqual({ at: "1970-01-01T00:00:00.000Z", count: 2 })
    }).pipe(Effect.provide(server))
  )

  it.effect("sends nothing when the arguments do not fit", () =>
    Effect.gen(function* () {
      const error = yield* Effect.flip(mirror({ at, count: -1 }))
      expect(error).toMatchObject({ _tag: "InvalidOption", delivery: "not-run" })
      expect(error.message).toMatch(
        /^The arguments of mirror do not fit: count: Expected a positive number, actual -1$/
      )
      expect(yield* runs).toEqual([])
    }).pipe(Effect.provide(server))
  )

  it.effect("names the member of a result that does not fit", () =>
    Effect.gen(function* () {
      expect(yield* Effect.flip(misfit({ at, count: 2 }))).toMatchObject({
        _tag: "InvalidResult",
        delivery: "answered",
        message: "The result of mirror does not fit: count: Expected string, actual 2"
      })
    }).pipe(Effect.provide(server))
  )
})

it.effect("takes the classes, unions and defaults of @effect/schema", () =>
  Effect.gen(function* () {
    class Cat extends Old.TaggedClass<Cat>()("Cat", { lives: Old.optionalWith(Old.Number, { default: () => 9 }) }) {}
    class Dog extends Old.TaggedClass<Dog>()("Dog", { id: Old.TemplateLiteral("d-", Old.Number) }) {}
    const parameters = Schema.Record({ key: Schema.String, value: Schema.Unknown })
    const pet = McpTool.make("mirror", { parameters, result: Old.Union(Cat, Dog) })
    expect(yield* pet({ _tag: "Cat" })).toStrictEqual(new Cat({ lives: 9 }))
    expect(yield* pet({ _tag: "Dog", id: "d-1" })).toStrictEqual(new Dog({ id: "d-1" }))
    expect((yield* Effect.flip(pet({ _tag: "Dog", id: "x" })))._tag).toBe("InvalidResult")
  }).pipe(Effect.provide(server))
)

it.effect("obeys the annotations of @effect/schema, through recursion too", () =>
  Effect.gen(function* () {
    interface Tree {
      readonly name: string
      readonly size: number
      readonly children: ReadonlyArray<Tree>
    }
    const Tree: Old.Schema<Tree> = Old.Struct({
      name: Old.String.annotations({ message: () => "needs a name" }),
      size: Old.Number.annotations({ decodingFallback: () => Effect.succeed(0) }),
      children: Old.Array(Old.suspend(() => Tree))
    }).annotations({ parseOptions: { onExcessProperty: "error" } })
    const tree = McpTool.make("mirror", { parameters: Old.Object, result: Tree })
    const holding = (child: object) => ({
      name: "a",
      size: 1,
      children: [{ name: "b", size: 0, children: [], ...child }]
    })
    expect(yield* tree(holding({ size: "big" }))).toEqual(holding({}))
    expect((yield* Effect.flip(tree(holding({ name: 1 })))).message).toContain("children.0.name: needs a name")
    expect((yield* Effect.flip(tree(holding({ more: 1 })))).message).toContain("children.0.more: is unexpected")
  }).pipe(Effect.provide(server))
)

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
    const say = <A, I>(result: Schema.Schema<A, I>, text: string) =>
      McpTool.make("say", { parameters, result })({ text })
    expect(yield* say(Schema.String, "42")).toBe("42")
    expect(yield* say(Schema.Number, "42")).toBe(42)
    expect(yield* say(Schema.Null, "null")).toBe(null)
    expect(yield* say(Schema.Struct({ a: Schema.Number }), ' {"a":1}\n')).toEqual({ a: 1 })
    expect((yield* Effect.flip(say(Schema.Number, "many"))).message).toContain('Expected number, actual "many"')
    const raw = McpTool.make("raw", { parameters: Schema.Object, result: Schema.NullOr(Schema.Number) })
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
    const result = Schema.transformOrFail(Schema.String, Schema.String, {
      decode: (text) => Effect.map(Suffix, (suffix) => text + suffix),
      encode: Effect.succeed
    })
    const call = McpTool.make("say", { parameters: Schema.Struct({ text: Schema.String }), result })({ text: "a" })
    expect(yield* Effect.provideService(call, Suffix, "!")).toBe("a!")
  }).pipe(Effect.provide(server))
)

it.effect("takes Standard Schemas through StandardTool", () =>
  Effect.gen(function* () {
    const parameters = Schema.standardSchemaV1(Schema.Struct({ count: Schema.NumberFromString }))
    const result = Schema.standardSchemaV1(Schema.Struct({ count: Schema.Positive }))
    const mirror = StandardTool.make("mirror", { parameters, result })
    expect(yield* mirror({ count: "3" })).toEqual({ count: 3 })
    expect((yield* Effect.flip(mirror({ count: "-3" }))).message).toMatch(/^The result of mirror does not fit: count: /)
  }).pipe(Effect.provide(server))
)

it("says so when a schema is of the other kind", () => {
  expect(() => McpTool.make("add", { parameters: { a: Schema.Number } })).toThrow(/Schema\.Struct/)
  expect(() => StandardTool.make("add", { result: fields })).toThrow(/standardSchemaV1/)
})
