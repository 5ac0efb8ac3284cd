/** Turns the facade's options into the Effect client's. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { clientOn, type Credentials } from "#internal/assembly/clientOn"
import { OwnTracer } from "#internal/telemetry/tracing"
import { fibersCaller } from "../caller.js"
import { authLayer } from "../credentials/token.js"
import type { Connecting, Platform } from "../Platform.js"
import { oauthLayer, type SignInOptions } from "../oauth/loader.js"
import { attempt } from "../attempt.js"
import { run } from "../run.js"
import type { SignerOption } from "../credentials/signerTypes.js"
import { withJournal } from "../journal/option.js"
import { abortable } from "./abortable.js"
import { budgetsOf } from "./budgets.js"
import type { Command, CommonOptions, Options } from "./types.js"

/** Questions run as the call that brought them. No call causes the rest, so they run as the caller of `connect`. */
const callbacks = (options: CommonOptions) => {
  const { onElicit, onListRoots, onNotification, onSample, onStateChange } = options
  const connector = fibersCaller()
  const logged = Effect.catchCause((cause) => Effect.logWarning("An MCP callback failed", cause))
  return {
    onElicit: onElicit && abortable(onElicit),
    onSample: onSample && abortable(onSample),
    onListRoots: onListRoots && (() => attempt(onListRoots)),
    onNotification: onNotification && ((notification) => attempt(() => onNotification(notification), connector)),
    onStateChange: onStateChange && ((state) => void run(logged(attempt(() => onStateChange(state), connector))))
  } satisfies McpClient.ClientOptions
}

export type Taken = Omit<Options, "oauth"> & Pick<SignInOptions, "oauth">

export const isCommand = (target: string | URL | Command): target is Command =>
  typeof target === "object" && target !== null && "command" in target

const signing = (signer: SignerOption) =>
  Layer.unwrap(
    Effect.map(
      Effect.promise(() => import("../credentials/signer.js")),
      ({ signerLayer }) => signerLayer(signer)
    )
  )

export const credentialsOf = (
  platform: Platform,
  url: string | URL,
  options: Taken
): Required<Credentials<CallError, Wire>> => ({
  auth: options.oauth ? oauthLayer(platform, url, options) : options.auth && authLayer(options.auth),
  signer: options.signer && signing(options.signer)
})

export const open = (platform: Platform, target: string | URL | Command, options: Taken): Connecting => {
  const connecting = Effect.flatMap(Effect.fromResult(budgetsOf(options)), (budgets) => {
    const all = { ...options, ...callbacks(options) }
    if (isCommand(target)) return platform.local({ ...all, ...target, ...budgets })
    const remote = { ...all, ...budgets, url: target, ...credentialsOf(platform, target, options) }
    return Effect.flatMap(platform.wire(options), (wire) => platform.remote(remote, (hinted) => clientOn(wire, hinted)))
  })
  const opening = withJournal(connecting, options, platform.journalIn)
  const { tracer } = options
  if (!tracer) return opening
  const own = Effect.map(
    Effect.promise(() => import("./tracer.js")),
    ({ effectTracer }) => effectTracer(tracer)
  )
  return Effect.provideServiceEffect(opening, OwnTracer, own)
}
