import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { circular, lineage } from "../config/cycles.js"
import { digest } from "../config/state.js"
import { transport } from "../connection/connect.js"
import { flags, listFlag, server, switchFlag, textFlag } from "../connection/flags.js"
import { withEnv } from "../connection/target.js"
import { parseTime } from "../connection/values.js"
import { usage } from "../failures/failure.js"
import { passes } from "../group/patterns.js"
import { port, remote } from "../remote/flags.js"
import { discreetError } from "../terminal/secrets.js"
import { resolveRemote, withVerbosity } from "./shared.js"

/** With the bridge's second for the last calls, this keeps within the two seconds that hosts wait for an exit. */
const closeTimeout = 500

const patterns = Options.all({
  ignored: listFlag("ignore-tool", "pattern", "Neither list nor run these tools, such as 'delete*'; repeatable"),
  allowed: listFlag("allow-tool", "pattern", "List and run only these tools; repeatable")
})

const all = switchFlag("all", "Serve every configured server as one")

const group = Options.all({
  names: listFlag("only", "server", "With --all: only this server; repeatable"),
  pin: switchFlag("pin", "With --all: hold a changed tool until emcp accept"),
  search: switchFlag("search", "With --all: offer search_tools and call_tool in place of all tools"),
  toolsOnly: switchFlag("tools-only", "With --all: offer no resources or prompts"),
  idleTimeout: textFlag("idle-timeout", "time", "With --all: stop a server after this long without a call")
})

const pings = Options.all({
  on: switchFlag("keep-alive", "Ping the server every 30 seconds"),
  interval: textFlag("ping-interval", "time", "Ping the server this often")
})

const time = (text: string | undefined, flag: string) =>
  text === undefined ? Effect.succeed(undefined) : parseTime(text, flag)

export const bridge = Command.make(
  "bridge",
  { server: Args.optional(server), port, all, group, patterns, flags, pings, remote },
  (input) =>
    Effect.gen(function* () {
      const { idleTimeout, names, ...switches } = input.group
      if (input.all) {
        if (Option.isSome(input.server)) return yield* usage("Give either a server or --all. --only chooses among all.")
        const { bridgeAll } = yield* Effect.promise(() => import("../group/bridgeAll.js"))
        const { networkForAll } = yield* Effect.promise(() => import("../remote/target.js"))
        const adjust = yield* networkForAll(input.remote)
        const options = {
          ...input.group,
          ...input.patterns,
          adjust,
          idleTimeout: yield* time(idleTimeout, "--idle-timeout")
        }
        return yield* bridgeAll({ ...input.flags, trace: input.flags.trace || input.remote.debug }, options)
      }
      if (Option.isNone(input.server)) return yield* usage("<server> is missing. Give one, or --all for every server.")
      if (idleTimeout !== undefined || names.length > 0 || Object.values(switches).some(Boolean)) {
        return yield* usage("--only, --pin, --search, --tools-only and --idle-timeout need --all.")
      }
      const pingInterval = yield* time(input.pings.interval ?? (input.pings.on ? "30s" : undefined), "--ping-interval")
      const target = yield* resolveRemote({ ...input, server: input.server.value })
      if (target.origin.namesItself) return yield* circular(target.label)
      const marked = withEnv(target, yield* lineage(digest(target.origin.key), target.label))
      const { allowed, ignored } = input.patterns
      const isAllowed = (name: string) => passes(input.patterns, name) && (target.allows?.(name) ?? true)
      const filter = target.allows || allowed.length + ignored.length > 0 ? isAllowed : undefined
      const { run } = yield* Effect.promise(() => import("#node/NodeBridge"))
      yield* Effect.provide(
        run({ protocolVersion: target.protocolVersion, filter, pingInterval, rewrite: discreetError }),
        // Unlike a command, a bridge gives a server that has gone the library's whole time to come back.
        transport(marked, { closeTimeout, resume: undefined })
      )
    }).pipe(withVerbosity(input.remote))
).pipe(Command.withDescription("Serve one server, or all, to a host over standard input and output"))
