/** Makes a client from the options of `/v4`. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { Wire } from "effect-mcp-client/Wire"
import type { McpClient } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import { clientOn, type Credentials } from "#internal/assembly/clientOn"
import { privateWires, standIn } from "#internal/http/wires"
import { attempt } from "#promise/attempt"
import { misconfigured } from "#promise/client/misuse"
import { signerLayer } from "#promise/credentials/signer"
import { authLayer } from "#promise/credentials/token"
import { withJournal } from "#promise/journal/option"
import { oauthLayer, type SignInOptions } from "#promise/oauth/loader"
import type { Connecting } from "#promise/Platform"
import { platform } from "#v4/platform"
import type { Local, Remote, WireOptions } from "./options.js"

const routes = ["tls", "proxy", "keepAlive", "http2", "vsock", "connectTimeout", "fetch"] as const

/** The `Wire` in the context serves unless the options ask for another way to the server. */
const givenWire = (options: WireOptions): Effect.Effect<Wire | undefined> =>
  Effect.zipWith(standIn, Effect.serviceOption(Wire), (test, provided) => {
    const serves = (wire: Wire) => !privateWires.has(wire) && routes.every((name) => options[name] === undefined)
    return options.wire ?? test ?? Option.getOrUndefined(Option.filter(provided, serves))
  })

type Taken<E, R> = Omit<Remote<never, never, E, R>, "oauth"> & Pick<SignInOptions, "oauth">

type Opening<E, R> = Effect.Effect<McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope>

const overHttp = <E, R>(options: Taken<E, R>): Opening<E, R> =>
  Effect.gen(function* () {
    const { auth, oauth, signer, url } = options
    const remote: Omit<typeof options, "auth" | "signer"> & Credentials<CallError | E, Wire | R> = {
      ...options,
      auth: oauth ? oauthLayer(platform, url, options) : !auth || isLayer(auth) ? auth : authLayer(auth),
      signer: !signer || isLayer(signer) ? signer : signerLayer(signer)
    }
    const given = yield* givenWire(options)
    if (given) return yield* clientOn(given, remote)
    const wire = yield* platform.wire(options)
    privateWires.add(wire)
    return yield* platform.remote(remote, (hinted) => clientOn(wire, hinted))
  })

const isLayer = <A extends object>(option: A): option is Extract<A, Layer.Any> => Layer.isLayer(option)

const overStdio = ({ onStderr, ...options }: Local): Connecting =>
  platform.local({ ...options, onStderr: onStderr && ((line) => attempt(() => onStderr(line))) })

export const open = <E, R>(options: Taken<E, R> | Local): Opening<E, R> =>
  Effect.suspend(
    (): Opening<E, R> =>
      misconfigured(undefined, options) ??
      withJournal("command" in options ? overStdio(options) : overHttp(options), options, platform.journalIn)
  )
