import type * as Wire from "effect-mcp-client/Wire"
import type { Secrets } from "../../internal/secrets.js"
import type { Settings } from "../options/options.js"
import type { Habits } from "../tokens/records.js"
import type { Binding } from "./binding.js"

/** What every request to an authorization server needs. */
export interface Env {
  readonly wire: Wire.Wire
  readonly settings: Settings
  readonly secrets: Secrets
  readonly binding: Binding
  /** By issuer. */
  readonly habits: Map<string, Habits>
}
