import * as Effect from "effect/Effect"
import { type CallError, Unsupported } from "../../../McpError.js"
import type { RequestOptions } from "../../client/Extensions.js"
import { listAll } from "../../client/lists.js"
import type { Requester } from "../../client/Requester.js"
import { parseHeaders } from "../../protocol/endpoint.js"
import { encode, invalidOption } from "../../protocol/errors.js"
import { Code, objectOr, parseJson } from "../../protocol/messages.js"
import type { ListKind } from "../../protocol/results.js"
import { paramHeadersOf, routingHeaders } from "../../protocol/routing.js"
import { excerpt, shown } from "../../protocol/text.js"
import type { EventType, JsonObject } from "../../protocol/types.js"
import { offered } from "../offered.js"

type Mode = EventType["delivery"][number]

const list: ListKind<EventType> = {
  method: "events/list",
  member: "events",
  key: "name",
  is: (item): item is EventType => typeof item.name === "string" && Array.isArray(item.delivery)
}

/** What is listed may depend on who asks, so a subscription's own headers and metadata go along. */
export const listEvents = (
  requester: Requester,
  options?: RequestOptions
): Effect.Effect<Array<EventType>, CallError> =>
  Effect.zipRight(
    offered(requester, "events"),
    listAll(requester, list, () => {}, options)
  )

const typeNamed = (requester: Requester, name: string, options: RequestOptions): Effect.Effect<EventType, CallError> =>
  Effect.flatMap(listEvents(requester, options), (types) => {
    const type = types.find((one) => one.name === name)
    const names = excerpt(types.map((one) => one.name).join(", ")) || "none"
    return type ? Effect.succeed(type) : invalidOption(`The server has no event ${shown(name)}. It has ${names}.`)
  })

/** One type of event with its arguments, which is what every request about a subscription names. */
export class Topic {
  private constructor(
    readonly requester: Requester,
    readonly subject: { readonly name: string; readonly arguments: JsonObject },
    private readonly options: RequestOptions,
    private type: EventType
  ) {}

  static make(
    requester: Requester,
    name: string,
    args: JsonObject | undefined,
    { headers, meta, timeout }: RequestOptions
  ): Effect.Effect<Topic, CallError> {
    return Effect.gen(function* () {
      // As the server will see them, and as a saved cursor will have them.
      const subject = { name, arguments: objectOr(parseJson(yield* encode(args ?? {}))) }
      const options = { headers: yield* parseHeaders(headers ?? {}), meta, timeout }
      return new Topic(requester, subject, options, yield* typeNamed(requester, name, options))
    })
  }

  /** The first of `wanted` that the server offers. */
  choose<M extends Mode>(wanted: ReadonlyArray<M>): Effect.Effect<M, Unsupported> {
    const { delivery, name } = this.type
    const mode = wanted.find((one) => delivery.includes(one))
    const message = `The event ${shown(name)} is not delivered by ${wanted.join(" or ")}, only by ${delivery.map(shown).join(", ")}.`
    return mode ? Effect.succeed(mode) : new Unsupported({ message, delivery: "not-run" })
  }

  call(method: string, params: JsonObject): Effect.Effect<JsonObject, CallError> {
    return this.routed(method, (options) => this.requester.call(method, { ...this.subject, ...params }, options))
  }

  /** Sends with the headers that mirror the arguments. If the server wants others, its list says which. */
  routed<A>(
    method: string,
    send: (options: RequestOptions) => Effect.Effect<A, CallError>
  ): Effect.Effect<A, CallError> {
    const { options, requester, subject } = this
    const sent = Effect.suspend(() => {
      const mirrored = paramHeadersOf(this.type.inputSchema)
      const routing = routingHeaders(method, subject, mirrored._tag === "Right" ? mirrored.right : [])
      return send({ ...options, headers: { ...routing, ...options.headers } })
    })
    return Effect.catchIf(
      sent,
      (error) => error._tag === "RpcError" && error.code === Code.headerMismatch,
      () => Effect.flatMap(typeNamed(requester, subject.name, options), (type) => ((this.type = type), sent))
    )
  }
}
