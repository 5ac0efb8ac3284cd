import * as Effect from "effect/Effect"
import type { TransportError } from "../../McpError.js"
import type { ConnectionState } from "../protocol/types.js"

export type State = ConnectionState<TransportError>

const connected: State = { _tag: "Connected" }
const signingIn: State = { _tag: "SigningIn" }
const closed: State = { _tag: "Closed" }

/** The connection's state, derived from who is in trouble. */
export class Status {
  current: State = connected
  private troubles: Map<object, State> | undefined
  private watchers: ReadonlyArray<(state: State) => void> = []
  private signing = false

  /** `who` is reconnecting, until `recovered(who)`. */
  troubled(who: object, cause: TransportError): void {
    this.troubles ??= new Map()
    if (!this.troubles.has(who)) this.troubles.set(who, { _tag: "Reconnecting", cause })
    this.derive()
  }

  recovered(who: object): void {
    if (this.troubles?.delete(who)) this.derive()
  }

  signingIn(signing: boolean): void {
    this.signing = signing
    this.derive()
  }

  close(): void {
    this.set(closed)
  }

  /** Calls `watcher` with the state and with each change. Gives the way to stop. */
  watch(watcher: (state: State) => void): Effect.Effect<void> {
    this.watchers = [...this.watchers, watcher]
    watcher(this.current)
    return Effect.sync(() => void (this.watchers = this.watchers.filter((other) => other !== watcher)))
  }

  private derive(): void {
    this.set(this.signing ? signingIn : (this.troubles?.values().next().value ?? connected))
  }

  private set(state: State): void {
    if (this.current === closed || this.current._tag === state._tag) return
    this.current = state
    for (const watcher of this.watchers) watcher(state)
  }
}
