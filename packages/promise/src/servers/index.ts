/** Many servers, or many users. Their code is loaded on first use, so that `connect` pays nothing for it. */
import * as Effect from "effect/Effect"
import { run } from "../run.js"
import type { ClientPool, PoolOptions, Servers, ServersConfig, ServersOptions } from "./types.js"

export type * from "./types.js"

/** Connects to many servers side by side. It rejects only for a wrong entry or option, or a damaged catalog. */
export const connectAll = (config: ServersConfig, options: ServersOptions = {}): Promise<Servers> =>
  run(
    Effect.flatMap(
      Effect.promise(() => import("./connectAll.js")),
      (loaded) => loaded.connectAll(config, options)
    ),
    options.signal
  )

/** Keeps a client for each account and URL. */
export const clientPool = (options: PoolOptions = {}): Promise<ClientPool> =>
  run(
    Effect.flatMap(
      Effect.promise(() => import("./clientPool.js")),
      (loaded) => loaded.clientPool(options)
    )
  )
