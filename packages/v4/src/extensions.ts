/** A client's members for the Skills and Events extensions. */
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import type * as Redacted from "effect/Redacted"
import type * as Stream from "effect/Stream"
import type * as Facade from "effect-mcp-client/promise"
import type * as P from "effect-mcp-client/Protocol"
import { failingStreamOf } from "./bridge.js"
import type { Calling } from "./client.js"
import type { CallOptions, McpError } from "./McpClient.js"
import { millis } from "./options.js"
import { plainHeaders, revealed } from "./secrets.js"

export type RequestOptions = Pick<CallOptions, "headers" | "meta" | "timeout">

export interface EventOptions extends RequestOptions, Pick<Facade.EventOptions, "cursor" | "mode"> {
  /** The server replays no event that is older than this, and leaves a gap in their place. */
  readonly maxAge?: Duration.Input | undefined
  /** The least time between polls, whatever the server suggests. One second. */
  readonly minPollInterval?: Duration.Input | undefined
}

export interface WebhookOptions
  extends RequestOptions, Pick<EventOptions, "maxAge">, Pick<Facade.WebhookOptions, "cursor" | "url"> {
  /** From `McpWebhook.makeSecret`. The receiver must know it already, since the server may test it at once. */
  readonly secret: string | Redacted.Redacted
  /** How long the subscription should last. The server decides. */
  readonly ttl?: Duration.Input | undefined
}

type Call<A> = Effect.Effect<A, McpError>

export interface ExtensionMembers {
  /** The server's skills, with none of their files read. A server may leave some out. */
  readonly listSkills: Call<Array<P.Skill>>
  /** The skill whose `SKILL.md` has this URI, whether it is listed or not. */
  getSkill(uri: string, options?: RequestOptions): Call<P.Skill>
  /** Reads a skill's file, by default its `SKILL.md`, and fails unless it is what `skill` says. */
  readSkill(skill: P.Skill, path?: string, options?: RequestOptions): Call<P.SkillFile>

  readonly listEvents: Call<Array<P.EventType>>
  /** Events of one type, each once, with a `Gap` wherever some may have been missed. It ends when the client closes. */
  events(name: string, args?: P.ToolArguments, options?: EventOptions): Stream.Stream<P.EventItem, McpError>
  /** Has the server post events to a URL. Call it again before `refreshBefore` to keep that up. */
  subscribeWebhook(name: string, args: P.ToolArguments, options: WebhookOptions): Call<P.WebhookSubscription>
  unsubscribeWebhook(
    name: string,
    args: P.ToolArguments,
    options: RequestOptions & Pick<WebhookOptions, "url">
  ): Call<void>
}

/** `read` is `call` for what may be cached. */
export const extensionsOf = (client: Facade.Client, call: Calling, read: Calling): ExtensionMembers => ({
  listSkills: read((given) => client.listSkills(given)),
  getSkill: (uri, options) => call((given) => client.getSkill(uri, given), options),
  readSkill: (skill, path, options) => call((given) => client.readSkill(skill, path, given), options),
  listEvents: call((given) => client.listEvents(given)),
  events: (name, args, options = {}) =>
    failingStreamOf(
      client.events(name, args, {
        ...options,
        headers: options.headers && plainHeaders(options.headers),
        timeout: millis(options.timeout),
        maxAge: millis(options.maxAge),
        minPollInterval: millis(options.minPollInterval)
      })
    ),
  subscribeWebhook: (name, args, options) =>
    call((given) => {
      const { maxAge, secret, ttl, url } = options
      const adapted = { url, secret: revealed(secret), maxAge: millis(maxAge), ttl: millis(ttl) }
      return client.subscribeWebhook(name, args, { ...given, ...adapted })
    }, options),
  unsubscribeWebhook: (name, args, options) =>
    call((given) => client.unsubscribeWebhook(name, args, { ...given, url: options.url }), options)
})
