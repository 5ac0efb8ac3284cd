/** Which connection a service belongs to. It is a member under a symbol, so that it survives a spread or a Proxy. */
import type * as Scope from "effect/Scope"
import type { TransportOptions } from "../runtime/settings.js"
import type { Core } from "../connection/Core.js"
import type { Reception } from "./Reception.js"

export interface Tie {
  /** A user made the service, to provide it. One that a transport made for itself is no other's to take. */
  readonly provided: boolean
  /** The connection that has taken it. */
  core?: Core
  /** What `Session.make` was given, for a client whose transport is a stand-in and so has neither. */
  readonly home?: { readonly scope: Scope.Scope; readonly options: TransportOptions }
  /** Where a `Listener` is fed. */
  readonly reception?: Reception
}

const key = Symbol.for("effect-mcp-client/Tie")

interface Tied {
  readonly [key]?: Tie
}

/** For services that users wrote from nothing. */
const outside = new WeakMap<object, Tie>()

export const tied = <A extends object>(service: A, tie: Tie): A => Object.assign(service, { [key]: tie })

export const tieOf = (service: object & Tied): Tie | undefined => service[key] ?? outside.get(service)

export const tieFromOutside = (service: object): Tie => {
  const tie = { provided: true }
  outside.set(service, tie)
  return tie
}
