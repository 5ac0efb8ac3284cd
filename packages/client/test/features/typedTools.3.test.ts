import * as Old from "@effect/schema/Schema"
import { describe, Effect, expect, it, Schema } from "#test/effect"
import { McpTool } from "effect-mcp-client"
import { checksBothWays, server, takesStandardSchemas } from "./mirror.js"

describe.each([
  { library: "effect/Schema", S: Schema },
  { library: "@effect/schema", S: Old }
])("with $library", ({ S }) => {
  checksBothWays({
    fields: S.Struct({ at: S.Date, count: S.Int.pipe(S.positive()) }),
    texts: S.Struct({ count: S.String }),
    says: { notPositive: "Expected a positive number, actual -1", notText: "Expected string, actual 2" }
  })
})

it.effect("says why a text is no number", () =>
  Effect.gen(function* () {
    const say = McpTool.make("say", { parameters: Schema.Struct({ text: Schema.String }), result: Schema.Number })
    expect((yield* Effect.flip(say({ text: "many" }))).message).toContain('Expected number, actual "many"')
  }).pipe(Effect.provide(server))
)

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

takesStandardSchemas({
  parameters: Schema.standardSchemaV1(Schema.Struct({ count: Schema.NumberFromString })),
  result: Schema.standardSchemaV1(Schema.Struct({ count: Schema.Positive }))
})
