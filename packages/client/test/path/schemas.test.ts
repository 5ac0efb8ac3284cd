// A typed tool's schemas may be asynchronous, and their time is the call's.
import { checking, describe, Effect, Exit, expect, Fiber, it, Schema, Scope } from "#test/effect"
import { McpTool } from "effect-mcp-client"
import { pass, settle } from "../features/script.js"
import { hanging, withClient, withServer } from "../support.js"
import { endings } from "./endings.js"

const era = "stateless"

/** A schema that waits for `step` in either direction. */
const waiting = (step) => checking(Schema.Any, (value) => Effect.as(step, value))

describe.each(endings)("$name ends a call that waits for", ({ end, failure, options }) => {
  it.effect.each([
    { schema: "parameters", key: undefined, delivery: "not-run", sends: 0 },
    { schema: "parameters", key: "k", delivery: "unknown", sends: 0 },
    { schema: "result", key: undefined, delivery: "answered", sends: 1 }
  ])("the schema of its $schema, as $delivery", ({ delivery, key, schema, sends }) =>
    withServer({ era }, function* ({ connect, seen }) {
      const [step, scope] = [hanging(), yield* Scope.make()]
      yield* Effect.addFinalizer(() => Effect.forkDetach(Scope.close(scope, Exit.void)))
      const call = McpTool.make("echo", { [schema]: waiting(step.wait) }).on(yield* Scope.provide(connect(), scope))
      const fiber = yield* Effect.forkChild(call({}, { ...options, key }))
      yield* settle
      expect(step.reached).toBe(true)
      expect(yield* end({ fiber, close: Scope.close(scope, Exit.void) })).toMatchObject(failure(delivery))
      expect([step.interrupted, (yield* seen("tools/call")).length]).toEqual([true, sends])
    })()
  )
})

it.effect(
  "what a schema took is not there for the tool",
  withClient({ era }, function* ({ client }) {
    const call = McpTool.make("forever", { parameters: waiting(Effect.sleep(600)) }).on(client)
    const fiber = yield* Effect.forkChild(Effect.flip(call({}, { maxTimeout: 1_000 })))
    yield* pass(1_200, 200)
    expect(yield* Fiber.poll(fiber)).toMatchObject({ value: { value: { _tag: "Timeout", delivery: "unknown" } } })
  })
)
