/** Credentials that are provided to a whole program are still for one server. */
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import { BearerAuth } from "../../../BearerAuth.js"
import { RequestSigner } from "../../../RequestSigner.js"

export interface Given {
  readonly auth?: BearerAuth | undefined
  readonly signer?: RequestSigner | undefined
  /** The one that the wire presents in TLS. */
  readonly certificate?: string | undefined
}

/** The key of credentials that are for one client alone. In its context, they would reach any client that a callback builds. */
export const ownCredentials = Symbol("ownCredentials")

export interface WithCredentials {
  readonly [ownCredentials]?: Given
  readonly account?: string | undefined
}

const firstOrigins = new WeakMap<object, string>()

const ifFor = <A extends Pick<BearerAuth, "serves">>(
  origin: string,
  tag: Context.Service<A, A>,
  name: string
): Effect.Effect<A | undefined> =>
  Effect.flatMap(Effect.context<never>(), (context) => {
    const service = Context.getOrUndefined(context, tag)
    if (!service || service.serves) return Effect.succeed(service?.serves?.(origin) ? service : undefined)
    const first = firstOrigins.get(service) ?? origin
    firstOrigins.set(service, first)
    if (first === origin) return Effect.succeed(service)
    const message = `The ${name} in the context was first used for ${first}, so ${origin} does not get it. Give it origins, or serves, to say whom it is for.`
    return Effect.as(Effect.logWarning(message), undefined)
  })

/** A client's own come first, and so does an `Authorization` header of its own. */
export const credentialsFor = (origin: string, own: Given | undefined, hasHeader: boolean): Effect.Effect<Given> =>
  Effect.all({
    certificate: Effect.succeed(own?.certificate),
    auth: own?.auth || hasHeader ? Effect.succeed(own?.auth) : ifFor(origin, BearerAuth, "BearerAuth"),
    signer: own?.signer ? Effect.succeed(own.signer) : ifFor(origin, RequestSigner, "RequestSigner")
  })
