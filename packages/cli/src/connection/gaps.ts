/** What `listen` makes of the library's gap signals. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { isGap } from "effect-mcp-client/McpClient"
import type { Notification } from "effect-mcp-client/Protocol"

const oneOutage = 5_000

/** Each stream and the session signal a gap of their own, where a person sees one outage. */
export const mergeGaps = <E>(notifications: Stream.Stream<Notification, E>): Stream.Stream<Notification, E> =>
  notifications.pipe(
    Stream.mapAccumEffect(-Infinity, (shownAt, one) =>
      Effect.map(Clock.currentTimeMillis, (now): [number, Array<Notification>] => {
        if (!isGap(one)) return [-Infinity, [one]]
        return now - shownAt < oneOutage ? [shownAt, []] : [now, [one]]
      })
    ),
    Stream.flattenIterables
  )
