import type { CallOptions, CallToolResult, JsonObject, Tool } from "effect-mcp-client/promise"
import type { ObjectSchema } from "#hosts/model/offer"
import type { ModelOptions } from "#hosts/model/options"
import type { Part } from "#hosts/model/tell"

/** What `connect` or `connectAll` gives. */
export interface Source {
  listTools(): Promise<ReadonlyArray<Tool>>
  callTool(name: string, args?: JsonObject, options?: CallOptions): Promise<CallToolResult>
  originOf?(name: string): { readonly server: string; readonly tool: Tool } | undefined
  close?(): Promise<void>
}

export interface AdapterOptions extends ModelOptions {
  /** Which tools the model gets. It can call no other. */
  readonly filter?: ((tool: Tool) => boolean | PromiseLike<boolean>) | undefined
  /** The options of each call, such as its timeout. */
  readonly callOptions?: ((tool: Tool) => CallOptions) | undefined
  /** `false` for a model that cannot see: it is told that there was an image. */
  readonly images?: boolean | undefined
}

// These are aliases and not interfaces, because frameworks ask for types with an index signature.

/** A tool as a model is offered it. */
export type OfferedTool = {
  name: string
  title?: string
  description?: string
  inputSchema: ObjectSchema
  annotations?: NonNullable<Tool["annotations"]>
}

/** A call's outcome as a model is told it. */
export type ToolOutput = {
  content: Array<Part>
  /** It is in `content` too, as text. A result that was cut has none. */
  structuredContent?: Record<string, unknown>
  isError?: boolean
  /** For a call that gave no result: the tag and the delivery of its error. */
  _meta?: { "effect-mcp-client/failure": { kind: string; delivery: "not-run" | "unknown" | "answered" } }
}
