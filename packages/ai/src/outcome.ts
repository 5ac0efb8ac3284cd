/** What a model is told of a call. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { CallError } from "effect-mcp-client/McpError"
import type { CallToolResult, Content } from "effect-mcp-client/Protocol"
import type { Failure } from "./McpToolkit.js"

/** A tool's result reaches a model as JSON text, where base64 would fill its context and tell it nothing. */
const textOf = (block: Content): string =>
  block.type === "text"
    ? block.text
    : JSON.stringify(block, (member, value: unknown) =>
        member === "data" || member === "blob" ? "(binary data left out)" : member === "_meta" ? undefined : value
      )

/** Servers repeat structured content as text for clients that lack it, so one of the two is enough. */
const outputOf = ({ content, structuredContent }: CallToolResult): unknown =>
  structuredContent ?? content.map(textOf).join("\n")

const isResult = (value: unknown): value is CallToolResult => Predicate.hasProperty(value, "content")

/** The application gets the whole result, and the model its encoded side. */
export const Success: Schema.Schema<CallToolResult, { readonly output: unknown }> = Schema.transform(
  Schema.Struct({ output: Schema.Unknown.pipe(Schema.filter(Predicate.isNotUndefined)) }),
  Schema.declare(isResult),
  {
    encode: (result) => ({ output: outputOf(result) }),
    decode: ({ output }): CallToolResult =>
      typeof output === "string"
        ? { content: [{ type: "text", text: output }] }
        : { content: [], structuredContent: output }
  }
)

export const Failed: Schema.Schema<Failure> = Schema.Struct({ error: Schema.String, kind: Schema.String })

export const toolFailure = ({ content, structuredContent }: CallToolResult): Failure => ({
  error: content.map(textOf).join("\n") || JSON.stringify(structuredContent ?? undefined) || "The tool gave no reason.",
  kind: "ToolError"
})

/** A model that hears only of a failure calls again, which could run the tool twice. */
export const callFailure = ({ _tag, delivery, message }: CallError): Failure => ({
  error: delivery === "unknown" ? `${message} The tool may have run: check before you call it again.` : message,
  kind: _tag
})
