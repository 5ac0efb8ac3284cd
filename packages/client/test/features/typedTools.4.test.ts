import { describe, Effect, expect, it, Schema } from "#test/effect"
import { McpTool } from "effect-mcp-client"
import { checksBothWays, server, takesStandardSchemas } from "./mirror.js"

const Positive = Schema.Int.check(Schema.isGreaterThan(0))

describe("with effect/Schema", () => {
  checksBothWays({
    fields: Schema.Struct({ at: Schema.DateFromString, count: Positive }),
    texts: Schema.Struct({ count: Schema.String }),
    says: { notPositive: "Expected a value greater than 0", notText: "Expected string" }
  })
})

it.effect("says why a text is no number", () =>
  Effect.gen(function* () {
    const say = McpTool.make("say", { parameters: Schema.Struct({ text: Schema.String }), result: Schema.Number })
    expect((yield* Effect.flip(say({ text: "many" }))).message).toContain("Expected number")
  }).pipe(Effect.provide(server))
)

it.effect("takes classes, unions and defaults", () =>
  Effect.gen(function* () {
    const lives = Schema.Number.pipe(Schema.withDecodingDefaultKey(Effect.succeed(9)))
    class Cat extends Schema.TaggedClass<Cat>()("Cat", { lives }) {}
    class Dog extends Schema.TaggedClass<Dog>()("Dog", { id: Schema.TemplateLiteral(["d-", Schema.Number]) }) {}
    const parameters = Schema.Record(Schema.String, Schema.Unknown)
    const pet = McpTool.make("mirror", { parameters, result: Schema.Union([Cat, Dog]) })
    expect(yield* pet({ _tag: "Cat" })).toStrictEqual(new Cat({ lives: 9 }))
    expect(yield* pet({ _tag: "Dog", id: "d-1" })).toStrictEqual(new Dog({ id: "d-1" }))
    expect((yield* Effect.flip(pet({ _tag: "Dog", id: "x" })))._tag).toBe("InvalidResult")
    expect(yield* McpTool.make("mirror", { parameters: Cat, result: Cat })(new Cat({ lives: 1 }))).toStrictEqual(
      new Cat({ lives: 1 })
    )
  }).pipe(Effect.provide(server))
)

it.effect("obeys annotations, through recursion too", () =>
  Effect.gen(function* () {
    const Tree = Schema.Struct({
      name: Schema.String.annotate({ message: "needs a name" }),
      children: Schema.Array(Schema.suspend(() => Tree))
    })
    const tree = McpTool.make("mirror", { parameters: Schema.ObjectKeyword, result: Tree })
    const holding = (name: unknown) => ({ name: "a", children: [{ name, children: [] }] })
    expect(yield* tree(holding("b"))).toEqual(holding("b"))
    expect((yield* Effect.flip(tree(holding(1)))).message).toContain("children.0.name: needs a name")
  }).pipe(Effect.provide(server))
)

takesStandardSchemas({
  parameters: Schema.toStandardSchemaV1(Schema.Struct({ count: Schema.NumberFromString })),
  result: Schema.toStandardSchemaV1(Schema.Struct({ count: Positive }))
})
