import * as Effect from "effect/Effect"
import * as Result from "#compat/Result"
import { type Body, type CallError, Unsupported } from "../../../McpError.js"
import type { Call } from "../../call/Call.js"
import { listAside } from "../../client/lists.js"
import type { Requester } from "../../client/Requester.js"
import { encode, invalidOption } from "../../protocol/errors.js"
import { objectOr, parseJson } from "../../protocol/messages.js"
import { lists } from "../../protocol/results.js"
import { excerpt, shown } from "../../protocol/values/text.js"
import type { EventType, JsonObject } from "../../protocol/types.js"

type Mode = EventType["delivery"][number]

/** One type of event with its arguments, which is what every request about a subscription names. */
export type Topic = { readonly name: string; readonly arguments: JsonObject }

/** The arguments are as the server will see them, and as a saved cursor will have them. */
export const topicOf = (name: string, args: JsonObject | undefined): Result.Result<Topic, Body> =>
  Result.map(encode(args ?? {}), (text) => ({ name, arguments: objectOr(parseJson(text)) }))

/** The first of `wanted` that the server offers for this event. What is listed may depend on who asks. */
export const chooseMode = <M extends Mode>(
  requester: Requester,
  call: Call,
  name: string,
  wanted: ReadonlyArray<M>
): Effect.Effect<M, CallError> =>
  Effect.flatMap(listAside(requester, call, lists.events), (types): Effect.Effect<M, CallError> => {
    const delivery = types.find((one) => one.name === name)?.delivery
    const names = excerpt(types.map((one) => one.name).join(", ")) || "none"
    if (!delivery) return invalidOption(`The server has no event ${shown(name)}. It has ${names}.`)
    const mode = wanted.find((one) => delivery.includes(one))
    const message = `The event ${shown(name)} is not delivered by ${wanted.join(" or ")}, only by ${delivery.map(shown).join(", ")}.`
    return mode ? Effect.succeed(mode) : new Unsupported({ message, delivery: "not-run" })
  })
