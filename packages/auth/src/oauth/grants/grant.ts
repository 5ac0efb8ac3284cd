import type * as Effect from "effect/Effect"
import type { Authorization } from "effect-mcp-client/McpError"
import type { Metadata, SignIn, Target } from "../tokens/records.js"

/** A way of getting tokens. */
export interface Grant {
  /** Who has to act: nobody, a person here and now, or a person elsewhere, through `begin` and `finish`. */
  readonly needs: "nobody" | "person" | "elsewhere"
  /** Whether this authorization server has what the grant takes. */
  readonly fits: (metadata: Metadata) => boolean
  /** For a grant that needs nobody: the `id` of its sign-in, before there is one. */
  readonly id?: Effect.Effect<string, Authorization>
  /** `working` is the id of a client that the server is known not to have forgotten. */
  obtain(target: Target, working?: string): Effect.Effect<SignIn, Authorization>
}
