/** A way to watch the messages on a channel. */
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Channel } from "effect-mcp-client/ChannelTransport"

/** `>` is what the client sends, and `<` what it gets. */
export type Tap = (direction: ">" | "<", text: string) => void

export const Tap: Context.Service<Tap, Tap> = Context.Service("effect-mcp-client/Tap")

const through = (tap: Tap, channel: Channel): Channel => ({
  ...channel,
  send: (text, headers) => Effect.suspend(() => (tap(">", text), channel.send(text, headers))),
  incoming: Stream.map(channel.incoming, (text) => (tap("<", text), text))
})

/** Is called each time that a channel ends. */
export const OnEnd: Context.Service<() => void, () => void> = Context.Service("effect-mcp-client/OnEnd")

/** Gives what puts a channel under the `Tap` and the `OnEnd` in the context, if there are any. */
export const tapping: Effect.Effect<(channel: Channel) => Channel> = Effect.zipWith(
  Effect.serviceOption(Tap),
  Effect.serviceOption(OnEnd),
  (tap, onEnd) => (plain) => {
    const channel = Option.isSome(tap) ? through(tap.value, plain) : plain
    return Option.isSome(onEnd)
      ? { ...channel, incoming: Stream.ensuring(channel.incoming, Effect.sync(onEnd.value)) }
      : channel
  }
)
