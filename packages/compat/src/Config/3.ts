import type { Config } from "effect/Config"

export * from "effect/Config"
export type { ConfigError } from "effect/ConfigError"

export type Wrap<A> = Config.Wrap<A>
