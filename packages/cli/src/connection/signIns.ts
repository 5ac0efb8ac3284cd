/**
 * Keeps the sign-ins to one URL apart, by entry and by parameters. The one that is stored under the URL alone, as all
 * once were, goes to the first entry that can only have been its user. Any other gets an account of its own.
 */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { CredentialLock, type OAuth } from "effect-mcp-client/auth"
import { FileCredentials } from "effect-mcp-client/auth/node"
import { SystemError } from "@effect/platform/Error"
import { canonical, parseJson } from "#internal/protocol/messages"
import { Store, textStore } from "#internal/runtime/platform"
import { digest } from "../config/state.js"
import { listOr, objectOr, textOr } from "../input/json.js"
import type { HttpTarget } from "./target.js"
import { serverAt, shaping } from "./values.js"

/** Who signs in. */
interface Party {
  readonly id: string
  /** A URL by itself, an entry in a file, or either of those with parameters. */
  readonly kind: "url" | "entry" | "parameters"
}

/** Who has used the sign-in under the URL alone, and who has one apart from it. */
interface Parties {
  readonly sharing: ReadonlyArray<Party>
  readonly apart: ReadonlyArray<Party>
}

const version = 1

const kinds = ["url", "entry", "parameters"] as const

const partiesIn = (text: Option.Option<string>): Parties | undefined => {
  const stored = Option.isSome(text) ? objectOr(parseJson(text.value)) : { version }
  const parties = (list: unknown) =>
    listOr(list)
      .map(objectOr)
      .map(({ id, kind }): Party => ({ id: textOr(id), kind: kinds.find((one) => one === kind) ?? "parameters" }))
  return stored.version === version ? { sharing: parties(stored.sharing), apart: parties(stored.apart) } : undefined
}

const has = (parties: ReadonlyArray<Party>, { id }: Party): boolean => parties.some((party) => party.id === id)

/** `undefined` if that depends on whether the user has any other entry for the URL. */
const shares = (party: Party, { apart, sharing }: Parties): boolean | undefined => {
  if (has(apart, party)) return false
  const holder = sharing.find(({ kind }) => kind !== "url")
  // A URL by itself stands for its one entry, but not for one of several.
  if (party.kind === "url") return !holder || (holder.kind === "entry" && !apart.some(({ kind }) => kind === "entry"))
  if (holder) return holder.id === party.id
  return party.kind === "parameters" && sharing.length > 0 ? false : undefined
}

const refusal = (description: string) =>
  new SystemError({ module: "KeyValueStore", method: "get", reason: "Unknown", description })

export interface SignInPlace {
  readonly account: string | undefined
  readonly storage: Layer.Layer<OAuth.Storage>
}

/** The choice is noted beside the credentials once there are any, so that no later change of the files undoes it. */
export const placeFor = (
  { origin }: HttpTarget,
  { account, parameters, url }: OAuth.Options
): Effect.Effect<SignInPlace> =>
  Effect.gen(function* () {
    const [store, lock] = [yield* Store, yield* CredentialLock.CredentialLock]
    const [entry, shaped] = [origin.isEntry ? origin.key : undefined, shaping(parameters ?? {})]
    const kind = Object.keys(shaped).length > 0 ? "parameters" : entry ? "entry" : "url"
    const party: Party = { id: digest(canonical([entry, shaped])), kind }
    const key = `emcp.sign-ins.${digest([serverAt(String(url)), account ?? ""])}`
    const read = Effect.map(store.get(key), partiesIn)

    // A store that cannot be read is reported by the sign-in itself.
    const before = yield* Effect.orElseSucceed(read, () => undefined)
    const isOnlyUser = Effect.flatMap(
      Effect.promise(() => import("../config/entriesAt.js")),
      ({ isOnlyUserOf }) => isOnlyUserOf(String(url), origin, shaped)
    )
    const isSharing = before ? (shares(party, before) ?? (yield* isOnlyUser)) : kind === "url"
    const side = isSharing ? "sharing" : "apart"

    let isNoted = before !== undefined && has(before[side], party)
    /** A store that cannot be written can still be used, and its own failure says more. */
    const note = Effect.gen(function* () {
      const isLocked = yield* Effect.isSuccess(lock.acquire(key))
      const now = yield* read
      if (!now) return yield* refusal(`the entry ${key} is damaged, or was written by a later version`)
      if (isSharing && shares(party, now) === false) {
        return yield* refusal("another entry has signed in to this URL meanwhile. Run the command again")
      }
      const noted = JSON.stringify({ version, ...now, [side]: [...now[side], party] })
      isNoted = has(now[side], party) || (isLocked && (yield* Effect.isSuccess(store.set(key, noted))))
    }).pipe(
      Effect.scoped,
      Effect.unless(() => isNoted)
    )

    const noting = textStore({
      ...store,
      get: (name) => Effect.tap(store.get(name), (value) => (Option.isSome(value) ? note : Effect.void)),
      set: (name, text) => Effect.zipRight(note, store.set(name, text))
    })
    return {
      account: isSharing ? account : `${account ?? ""} (${party.id})`,
      storage: Layer.merge(Layer.succeed(Store, noting), Layer.succeed(CredentialLock.CredentialLock, lock))
    }
  }).pipe(Effect.provide(FileCredentials.layer()))
