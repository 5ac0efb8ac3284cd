/** Starts the one test server that there is, inside the facade, with tools and faults that are written in Effect 4. */
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type * as Context from "effect/Context"
import * as Inner from "#host/testing"
import { acquire, attempt } from "../bridge.js"
import type { All, Call, Fault, Options, Response, TestServer, TestServers, Tool } from "./TestServer.js"

type Services = Context.Context<never>

const callOf = (call: Inner.Call): Call => ({
  progress: (progress) => Effect.promise(() => call.progress(progress)),
  log: (level, data) => Effect.promise(() => call.log(level, data)),
  ask: (method, params) => attempt((signal) => call.ask(method, params, signal))
})

const toolOf = ({ run, ...tool }: Tool, services: Services): Inner.Tool => ({
  ...tool,
  ...(run && {
    run: (args, call, signal) =>
      Effect.runPromiseWith(services)(
        Effect.match(
          Effect.suspend(() => run(args, callOf(call))),
          { onSuccess: (result) => ({ result }), onFailure: (failure) => ({ failure }) }
        ),
        { signal }
      )
  })
})

const responseOf = ({ body = "", ...response }: Response, services: Services): Inner.Response => ({
  ...response,
  body: typeof body === "string" ? body : Stream.toAsyncIterableWith(body, services)
})

const faultOf = ({ delay, respond, ...fault }: Fault, services: Services): Inner.Fault => ({
  ...fault,
  ...(delay !== undefined && { delay: Duration.toMillis(Duration.fromInputUnsafe(delay)) }),
  ...(respond && {
    respond: (request) => responseOf(typeof respond === "function" ? respond(request) : respond, services)
  })
})

const optionsOf = ({ faults = [], tools = [], ...options }: Options, services: Services): Inner.Options => ({
  ...options,
  tools: tools.map((tool) => toolOf(tool, services)),
  faults: faults.map((fault) => faultOf(fault, services))
})

const controlsOf = (server: Inner.Controls, services: Services): TestServer => ({
  requests: Effect.promise(server.requests),
  runs: Effect.promise(server.runs),
  connections: Effect.promise(server.connections),
  awaitListener: Effect.promise(server.awaitListener),
  notify: (method, params) => Effect.promise(() => server.notify(method, params)),
  setTools: (tools) => Effect.promise(() => server.setTools(tools.map((tool) => toolOf(tool, services)))),
  requireToken: (token) => Effect.promise(() => server.requireToken(token)),
  inject: (...faults) => Effect.promise(() => server.inject(faults.map((fault) => faultOf(fault, services)))),
  clearFaults: Effect.promise(server.clearFaults),
  disconnect: Effect.promise(server.disconnect),
  expireSessions: Effect.promise(server.expireSessions),
  restart: Effect.promise(server.restart)
})

type Started<A> = Effect.Effect<{ readonly controls: A; readonly wire: object }, never, Scope.Scope>

export const start = (options: Options): Started<TestServer> =>
  Effect.gen(function* () {
    const services = yield* Effect.context<never>()
    const started = yield* Effect.orDie(acquire(() => Inner.start(optionsOf(options, services))))
    return { controls: controlsOf(started.controls, services), wire: started.options }
  })

export const startAll = (all: All): Started<TestServers> =>
  Effect.gen(function* () {
    const services = yield* Effect.context<never>()
    const servers = Record.map(all, (options) => optionsOf(options, services))
    const { controls, options } = yield* Effect.orDie(acquire(() => Inner.startAll(servers)))
    return {
      controls: { config: controls.config, get: (name) => controlsOf(controls.get(name), services) },
      wire: options
    }
  })
