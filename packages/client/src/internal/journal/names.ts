/** What a journal knows a server, a key and a request by. They are digests, so any key makes a safe name. */
import * as Effect from "effect/Effect"
import * as Encoding from "effect/Encoding"
import { isObject } from "../protocol/messages.js"
import type { Core } from "../connection/Core.js"

export type Server = Pick<Core, "command" | "http" | "known">

const inOrder = (_: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

/** The order of members does not count, since a queue or a database may change it. */
export const digestOf = (value: unknown): Effect.Effect<string> =>
  Effect.promise(async () => {
    const bytes = new TextEncoder().encode(JSON.stringify(value, inOrder))
    return Encoding.encodeHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)))
  })

/** A query may name a tenant. A credential in it must not count, or its rotation would let every key run again. */
const isCredential = (parameter: string): boolean =>
  /key|token|secret|pass|auth(?!or(?!i[sz]))|credential|signature|jwt|(^|[_-])(sig|pat|pwd)$/i.test(parameter)

const serverOf = ({ command, http, known }: Server): unknown => {
  if (!http) return command ?? known.server?.info?.name
  const { origin, url } = http.endpoint
  return [origin, url.pathname.replace(/\/$/, ""), [...url.searchParams].filter(([name]) => !isCredential(name)).sort()]
}

export const callPrefix = "call-"

/** How the names of one server's and account's entries begin. */
export const prefixOf = (core: Server, account: string | undefined): Effect.Effect<string> =>
  Effect.map(digestOf([serverOf(core), account ?? ""]), (digest) => `${callPrefix}${digest.slice(0, 32)}-`)
