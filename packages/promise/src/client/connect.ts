import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { Platform } from "../Platform.js"
import { run } from "../run.js"
import { misconfigured } from "./misuse.js"
import { open } from "./open.js"
import { PromiseClient } from "./PromiseClient.js"
import type { Client, Command, Options } from "./types.js"

export const connectOn = (platform: Platform, target: string | URL | Command, options: Options): Promise<Client> => {
  const connecting = Effect.flatMap(Scope.make(), (scope) =>
    Scope.provide(misconfigured(target, options) ?? open(platform, target, options), scope).pipe(
      Effect.map((client) => new PromiseClient(client, scope)),
      Effect.onExit((exit) => (exit._tag === "Failure" ? Scope.close(scope, exit) : Effect.void))
    )
  )
  return run(connecting, options.signal)
}
