// In this folder `effect` is Effect 4: see vitest.workspace.ts.
import { Effect, Layer, type Scope, Stream } from "effect"
import { LanguageModel, type Response } from "effect/ai"
import type { Protocol } from "effect-mcp-client/v4"

export const run = <A, E>(effect: Effect.Effect<A, E, Scope.Scope>) => Effect.runPromise(Effect.scoped(effect))

export const textOf = ({ content }: Protocol.CallToolResult) => content.map((block) => block.text).join("")

export const toolCall = (name: string, params: unknown = {}) => ({ type: "tool-call", id: name, name, params }) as const

/** A model that answers each request with what `reply` makes of it. */
export const model = (reply: (request: LanguageModel.ProviderOptions) => Array<Response.PartEncoded>) =>
  Layer.effect(
    LanguageModel.LanguageModel,
    LanguageModel.make({ generateText: (request) => Effect.sync(() => reply(request)), streamText: () => Stream.empty })
  )
