import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type { CallError } from "../../McpError.js"
import type { Deadline } from "../runtime/Deadline.js"
import { limits } from "../protocol/limits.js"
import { Code } from "../protocol/messages.js"
import { doubtsEra, offeredIn } from "../protocol/revisions.js"
import type { Era, ServerDescription } from "../protocol/types.js"
import { SingleFlight } from "../runtime/SingleFlight.js"
import { stampOf } from "./Era.js"
import { ask, type Greeter, negotiate, probe } from "./negotiate.js"

/** The client, or the bridge, that has to follow. */
export interface Follower {
  /** The era that it speaks now. */
  era(): Era
  /** Speaks the new era from now on, and asks again for all that it was listening to. */
  adopt(server: ServerDescription): Effect.Effect<unknown, CallError>
}

/** Follows a server that is upgraded, or rolled back, to the other era. */
export class EraWatch {
  private flight: SingleFlight<void> | undefined
  /** What the server last said to a ping that it declined. */
  private refusal: string | undefined

  constructor(
    private readonly greeter: Greeter,
    private readonly follower: Follower
  ) {}

  /**
   * For a request of `era` that failed with `error`: whether the server has left that era, and if so, whether the error
   * is its refusal, which shows that the request did not run. Without a deadline, the connection's timeouts apply.
   */
  explain(error: CallError, era: Era, deadline?: Deadline): Effect.Effect<"same-era" | "changed" | "refused"> {
    if (!doubtsEra(error, era)) return Effect.succeed("same-era")
    return Effect.map(this.changedFrom(era, deadline), (changed) => {
      if (!changed) return "same-era"
      // A server that has left the era runs none of its requests. The error is its refusal if a ping got the same.
      const isRefusal = error._tag === "RpcError" && (offeredIn(error) !== undefined || error.message === this.refusal)
      return isRefusal ? "refused" : "changed"
    })
  }

  /** Looks in the background, for a listener that was refused. */
  doubt(): void {
    this.greeter.connection.core.lifetime.fork(this.changedFrom(this.follower.era(), undefined))
  }

  private changedFrom(era: Era, deadline: Deadline | undefined): Effect.Effect<boolean> {
    const { lifetime, settings } = this.greeter.connection.core
    const flight = (this.flight ??= new SingleFlight(lifetime))
    const look = (deadline: Deadline) =>
      this.follower.era() === era ? flight.join(deadline, () => Effect.ignore(this.look(era))) : Effect.void
    const looked = deadline ? look(deadline) : lifetime.run("Finding the server's era", settings.allowance, look)
    return Effect.map(Effect.ignore(looked), () => this.follower.era() !== era)
  }

  private look(era: Era): Effect.Effect<void, CallError> {
    const { greeter } = this
    const { connection, identity } = greeter
    const { core } = connection
    const briefly = { safe: false, timeout: limits.asideTimeout }
    const ping =
      era === "session"
        ? ask(greeter, "ping", undefined, briefly)
        : ask(greeter, "server/discover", { _meta: stampOf(identity) }, briefly)
    const isDeclined = (error: CallError) =>
      doubtsEra(error, era) || (error._tag === "RpcError" && error.code === Code.methodNotFound)
    return Effect.gen({ self: this }, function* () {
      if (!core.known.lost) {
        const pinged = yield* Effect.result(ping)
        if (Result.isSuccess(pinged) || !isDeclined(pinged.failure)) return
        this.refusal = pinged.failure.message
      }
      const server = yield* era === "session" ? probe(greeter) : negotiate(greeter, { era: "session" })
      if (!("era" in server) || server.era === era) return
      if (server.era === "stateless") {
        core.session.transition({ _tag: "Opened", server, handshake: undefined })
        connection.sessionListener.stop()
        core.status.recovered(core.session)
      }
      yield* Effect.catchCause(this.follower.adopt(server), Effect.logDebug)
      core.hub.lose({ _tag: "EraChanged", protocolVersion: server.protocolVersion })
    })
  }
}
