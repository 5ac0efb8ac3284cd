/** The process behind `emcp start`. Its output goes to a log beside its socket. */
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as Effect from "effect/Effect"
import * as Logger from "effect/Logger"
import { keep } from "#node/kept/keep"
import { connect } from "./connection/connect.js"
import { concealSecretsOf } from "./connection/secrets.js"
import { explain } from "./failures/advice.js"
import { kindOf } from "./failures/failure.js"
import type { Order, Outcome } from "./kept/launch.js"
import { fingerprintOf } from "./kept/place.js"
import { whereaboutsOf } from "./kept/whereabouts.js"
import { logger } from "./terminal/output.js"

const answer = (outcome: Outcome): Effect.Effect<void> =>
  Effect.async((resume) => void process.send?.(outcome, () => resume(Effect.void)))

process.once("message", ({ idleTimeout, path, target }: Order) => {
  concealSecretsOf(target)
  keep({
    path,
    idleTimeout,
    about: { label: target.label, pid: process.pid, ...fingerprintOf(target), ...whereaboutsOf(target) },
    connect: (options) => connect(target, options),
    onReady: answer({})
  }).pipe(
    Effect.catchAll((error) => {
      const { cause, remedy } = explain(error)
      return answer({ failure: { kind: kindOf(error), message: [cause, remedy ?? []].flat().join("\n") } })
    }),
    Effect.provide(Logger.replace(Logger.defaultLogger, logger)),
    NodeRuntime.runMain({ disablePrettyLogger: true, teardown: () => process.exit() })
  )
})
