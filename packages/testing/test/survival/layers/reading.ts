/** Follows notifications or events through the outermost layer, and writes down what comes. */
import { Cause, Effect, Exit, Fiber, Stream } from "#test/effect"
import { McpClient, type Protocol } from "effect-mcp-client"
import { type Front, headersOf, type Program } from "./program.js"
import { uri } from "./server.js"
import { Caller, type Reader, type Story } from "./story.js"

type Item = { readonly n: number; readonly tenant?: unknown } | { readonly gap: string }

const methods = { list: "notifications/prompts/list_changed", resource: "notifications/resources/updated" }

const ofNotification = (notification: Protocol.Notification, method: string): Item | undefined => {
  const { n, reason } = notification.params ?? {}
  if (McpClient.isGap(notification)) return { gap: String(reason) }
  if (notification.method !== method) return undefined
  // This is how the bridge tells its host of a gap.
  return n === undefined ? { gap: "The bridge says to read again." } : { n: Number(n) }
}

const ofEvent = (item: Protocol.EventItem): Item | undefined => {
  if (item._tag === "Gap") return { gap: item.reason }
  return item._tag === "Event" ? { n: Number(item.data.n), tenant: item.data.tenant } : undefined
}

const itemsOf = (story: Story, { name, plan }: Reader, front: Front) =>
  Effect.gen(function* () {
    const { of, tenant } = plan
    const client = "group" in front ? front.group.client("shop") : Effect.succeed(front.client)
    if (of === "push" || of === "poll") {
      const options = { mode: of, headers: headersOf(story, name, tenant) }
      return Stream.map((yield* client).events("order", { job: name }, options), ofEvent)
    }
    const notifications: Stream.Stream<Protocol.Notification> = yield* ("group" in front ? front.group : front.client)
      .subscribe
    if (of === "resource") yield* (yield* client).subscribeResource(uri)
    return Stream.map(notifications, (notification) => ofNotification(notification, methods[of]))
  })

export const startReader = (
  story: Story,
  program: Program,
  reader: Reader
): Effect.Effect<Fiber.Fiber<unknown, unknown>> => {
  const { pace, tenant } = reader.plan
  const take = (item: Item | undefined) => {
    if (item) reader.items.push({ ...story.moment(), ...item })
    return item && pace > 0 ? Effect.sleep(pace) : Effect.void
  }
  const read = (front: Front) => Effect.scoped(Effect.flatMap(itemsOf(story, reader, front), Stream.runForEach(take)))
  return Effect.provideService(program(tenant, read), Caller, { tenant }).pipe(
    Effect.onExit((exit) => {
      const why = Exit.isSuccess(exit) ? "its stream ended" : String(Cause.squash(exit.cause))
      return Effect.sync(() => (reader.end = { at: story.now(), why }))
    }),
    Effect.forkDetach
  )
}
