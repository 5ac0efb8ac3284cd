import * as Effect from "effect/Effect"
import * as Stream from "#compat/Stream"
import type { TransportError } from "../../McpError.js"
import type { Session } from "../../Session.js"
import { Feed } from "../runtime/Feed.js"
import type { State } from "./SessionState.js"

const connected: State = { _tag: "Connected" }
const signingIn: State = { _tag: "SigningIn" }
const closed: State = { _tag: "Closed" }

/** Derives the connection's state from who is in trouble. */
export class Status {
  current: State = connected
  /** The server has answered something. */
  everReached = false
  private troubles: Map<object, State> | undefined
  private watchers: ReadonlyArray<(state: State) => void> = []
  private signing = false

  constructor(private readonly session: Session) {}

  /** `who` is reconnecting, until `recovered(who)`. */
  troubled(who: object, cause: TransportError): void {
    this.troubles ??= new Map()
    if (!this.troubles.has(who)) this.troubles.set(who, { _tag: "Reconnecting", cause })
    this.derive()
  }

  recovered(who: object): void {
    if (this.troubles?.delete(who)) this.derive()
  }

  /** A message could not be got to the server. With no listener to notice its return, that stands until it answers. */
  unreachable(cause: TransportError): void {
    this.troubled(this, cause)
  }

  reached(): void {
    this.everReached = true
    this.recovered(this)
  }

  signingIn(signing: boolean): void {
    this.signing = signing
    this.derive()
  }

  close(): void {
    this.set(closed)
  }

  /** The state, then each change, up to `Closed`. */
  get changes(): Stream.Stream<State> {
    const follow = Effect.suspend(() => {
      const states = new Feed<State>()
      const add = (state: State) => {
        states.push(state, 0)
        if (state === closed) states.end()
      }
      const watching = Effect.acquireRelease(
        Effect.sync(() => this.watch(add)),
        (stop) => Effect.sync(stop)
      )
      return Effect.as(watching, states.stream())
    })
    return Stream.unwrap(follow)
  }

  /** Calls `watcher` with the state, and with each change as it happens. Gives the way to stop. */
  watch(watcher: (state: State) => void): () => void {
    this.watchers = [...this.watchers, watcher]
    watcher(this.current)
    return () => void (this.watchers = this.watchers.filter((other) => other !== watcher))
  }

  private derive(): void {
    this.set(this.signing ? signingIn : (this.troubles?.values().next().value ?? connected))
  }

  private set(state: State): void {
    if (this.current === closed || this.current._tag === state._tag) return
    this.current = state
    this.session.transition({ _tag: "StateChanged", state })
    for (const watcher of this.watchers) watcher(state)
  }
}
