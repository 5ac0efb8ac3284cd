import type { Client } from "effect-mcp-client/promise"
import { expectTypeOf, it } from "vitest"
import { z } from "zod"

declare const client: Client

it("types the facade's tools with Zod", () => {
  const parameters = z.object({ a: z.number(), b: z.number().default(10) })
  const add = client.tool("add", { parameters, result: z.object({ sum: z.number() }) })
  expectTypeOf(add).parameter(0).toEqualTypeOf<{ a: number; b?: number | undefined }>()
  expectTypeOf(add).returns.resolves.toEqualTypeOf<{ sum: number }>()
})
