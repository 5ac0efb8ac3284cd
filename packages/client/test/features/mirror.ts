import { Effect, expect, it } from "#test/effect"
import { McpTool, StandardTool } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

export const server = TestServer.layer({
  tools: [
    { name: "mirror", run: (args) => Effect.succeed({ content: [], structuredContent: args }) },
    { name: "say", run: ({ text }) => Effect.succeed(String(text)) },
    { name: "raw", run: (args) => Effect.succeed({ content: [], ...args }) },
    { name: "broken", run: () => Effect.fail("No such\u001b[2J\ncity") }
  ]
})
const runs = Effect.flatMap(TestServer.TestServer, ({ runs }) => runs)

/** What holds with every library. `fields` are a date `at` and a positive `count`, and in `texts` that is a string. */
export const checksBothWays = ({ fields, says, texts }) => {
  const mirror = McpTool.make("mirror", { parameters: fields, result: fields })
  const misfit = McpTool.make("mirror", { parameters: fields, result: texts })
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
      expect(error.message).toBe(`The arguments of mirror do not fit: count: ${says.notPositive}`)
      expect(yield* runs).toEqual([])
    }).pipe(Effect.provide(server))
  )

  it.effect("names the member of a result that does not fit", () =>
    Effect.gen(function* () {
      expect(yield* Effect.flip(misfit({ at, count: 2 }))).toMatchObject({
        _tag: "InvalidResult",
        delivery: "answered",
        message: `The result of mirror does not fit: count: ${says.notText}`
      })
    }).pipe(Effect.provide(server))
  )
}

/** In `parameters` the `count` is a number as text, and in `result` a positive number. */
export const takesStandardSchemas = ({ parameters, result }) =>
  it.effect("takes Standard Schemas through StandardTool", () =>
    Effect.gen(function* () {
      const mirror = StandardTool.make("mirror", { parameters, result })
      expect(yield* mirror({ count: "3" })).toEqual({ count: 3 })
      expect((yield* Effect.flip(mirror({ count: "-3" }))).message).toMatch(
        /^The result of mirror does not fit: count: /
      )
    }).pipe(Effect.provide(server))
  )
