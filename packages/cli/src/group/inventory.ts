/** What `emcp servers` knows of each server. */
import * as Effect from "effect/Effect"
import { isDisabled } from "#hosts/servers/entry"
import { bridgesAll } from "../config/cycles.js"
import { counts, findAll, type Found } from "../config/lookup.js"
import { reach } from "../connection/connect.js"
import { type Flags, forOneServer } from "../connection/flags.js"
import { orNone } from "../connection/offered.js"
import { keyFor, labelOf, targetFor } from "../connection/target.js"
import { explain } from "../failures/advice.js"
import { type Failure, type Kind, kindOf, usage } from "../failures/failure.js"
import { objectOr, textOr } from "../input/json.js"
import { allLoans } from "../kept/loan.js"
import { socketOf } from "../kept/place.js"

export type Health =
  { readonly ok: true; readonly tools: number } | { readonly ok: false; readonly kind: Kind; readonly message: string }

export interface Row {
  readonly name: string
  /** `shadowed`: an earlier file has a server of this name. */
  readonly state: "enabled" | "disabled" | "shadowed" | "running"
  /** Its URL or its program, as written. Arguments and queries are left out, since they may hold a secret. */
  readonly address?: string
  readonly host?: string | undefined
  readonly file?: string
  readonly health?: Health | undefined
}

const addressOf = ({ given }: Found): string => {
  const { command, httpUrl, serverUrl, url } = objectOr(given)
  return labelOf(textOr(url || serverUrl || httpUrl)) || textOr(command).replace(/ -.*/s, " …")
}

const healthOf = (server: Found, flags: Flags): Effect.Effect<Health> =>
  targetFor(server, { ...flags, timeout: flags.timeout ?? "15s" }, "never").pipe(
    Effect.flatMap((target) => reach(target, { listen: false, onElicit: () => Effect.succeed({ action: "cancel" }) })),
    Effect.flatMap((client) => orNone(client.listTools)),
    Effect.scoped,
    Effect.match({
      onSuccess: (tools): Health => ({ ok: true, tools: tools.length }),
      onFailure: (error): Health => {
        const { cause, remedy } = explain(error)
        return { ok: false, kind: kindOf(error), message: remedy ? `${cause} ${remedy}` : cause }
      }
    })
  )

/** Only `check` starts or dials anything. */
export const inventory = (flags: Flags, check: boolean): Effect.Effect<ReadonlyArray<Row>, Failure> =>
  Effect.gen(function* () {
    const flag = forOneServer(flags)
    if (flag) return yield* usage(`${flag} is for one server. Put it in that server's entry.`)
    const all = yield* findAll(flags.config)
    const kept = new Map(yield* Effect.scoped(allLoans))
    const rowOf = (server: Found): Effect.Effect<Row> => {
      const { file, given, host, name } = server
      const written = !counts(server, all) ? "shadowed" : isDisabled(given) ? "disabled" : "enabled"
      const state = kept.delete(socketOf(keyFor(server))) ? "running" : written
      const isChecked = check && written === "enabled" && !bridgesAll(server)
      const health = isChecked ? healthOf(server, flags) : Effect.succeed(undefined)
      return Effect.map(health, (health) => ({ name, state, address: addressOf(server), host, file, health }))
    }
    const rows = yield* Effect.all(all.map(rowOf), { concurrency: 8 })
    return [...rows, ...[...kept.values()].map(({ about }): Row => ({ name: String(about.label), state: "running" }))]
  })
