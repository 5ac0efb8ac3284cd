import * as Effect from "effect/Effect"
import type { Handlers } from "../../../ServerRequestHandler.js"
import { lentTo } from "../../runtime/lending.js"

/** The options, with handlers that have the services which they require. */
export const withServices = <Options extends object, RE, RS>(
  options: Options & Handlers<RE, RS>
): Effect.Effect<Omit<Options, "onElicit" | "onSample"> & Handlers, never, RE | RS> =>
  Effect.map(Effect.context<RE | RS>(), (context) => {
    const { onElicit, onListRoots, onSample } = options
    const own: Options = options
    return {
      ...own,
      ...(onListRoots && { onListRoots }),
      onElicit: lentTo(context, onElicit),
      onSample: lentTo(context, onSample)
    }
  })
