import type * as Wire from "effect-mcp-client/Wire"
import type { Settings } from "../options/options.js"
import type { Habits } from "../tokens/records.js"

/** What every request to an authorization server needs. */
export interface Env {
  readonly wire: Wire.Wire
  readonly settings: Settings
  /** By issuer. */
  readonly habits: Map<string, Habits>
}
