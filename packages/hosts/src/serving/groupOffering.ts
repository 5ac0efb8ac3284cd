/** A group of servers, offered as one. */
import * as Effect from "#compat/Effect"
import * as Stream from "#compat/Stream"
import type { CallOptions } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { McpServers } from "../McpServers.js"
import { asDeclined, notice } from "../bridge/envelopes.js"
import { sessionResult } from "../bridge/translate.js"
import { declined } from "#internal/protocol/errors"
import { Code, type Declined, isGap, objectOr } from "#internal/protocol/messages"
import { sessionRevisions } from "#internal/protocol/revisions"
import { excerpt } from "#internal/protocol/values/text"
import type { Implementation, JsonObject, Notification } from "#internal/protocol/types"
import type { Questions } from "./Questions.js"
import { type Offering, tell } from "./serve.js"

export interface Options {
  readonly info: Implementation
  readonly questions: Questions
  /** Listing resources or prompts starts every server that has any. */
  readonly toolsOnly: boolean
  /** What the host's user can do about an error. */
  readonly remedy: (error: CallError) => string | undefined
}

type Answered = Effect.Effect<JsonObject, CallError>

const nameOf = ({ name, server }: { readonly name: string; readonly server: string }): string => `${server}__${name}`

const withoutServer = ({ server: _, ...item }: JsonObject): JsonObject => item

/** A server that is stopped leaves a gap. To announce its resources or prompts as changed would start it again. */
const forHost = (notification: Notification): Array<Notification> => {
  if (isGap(notification)) return [notice("notifications/tools/list_changed")]
  return notification.method.endsWith("/list_changed") ? [notice(notification.method)] : []
}

export const groupOffering = (group: McpServers<never>, { info, questions, remedy, toolsOnly }: Options): Offering => {
  /** A URI belongs to the first server that lists it, or else has a template or a resource that starts most like it. */
  const ownerOf = (uri: string): Effect.Effect<string | undefined> =>
    Effect.gen(function* () {
      const resources = yield* group.listResources
      const listed = resources.find((resource) => resource.uri === uri)
      if (listed) return listed.server
      const starts = [
        ...(yield* group.listResourceTemplates).map(
          ({ server, uriTemplate }) => [uriTemplate.replace(/\{.*/s, ""), server] as const
        ),
        ...resources.map(({ server, uri }) => [uri.replace(/:.*/s, ":"), server] as const)
      ]
      return starts.filter(([start]) => uri.startsWith(start)).sort(([a], [b]) => b.length - a.length)[0]?.[1]
    })

  const unknown = (kind: string, name: unknown) =>
    declined(Code.invalidParams, `No server has the ${kind} "${excerpt(String(name), 100)}".`)

  const tools: Record<string, (params: JsonObject, options: CallOptions) => Answered> = {
    ping: () => Effect.succeed({}),
    "tools/list": () => Effect.map(group.listTools, (tools) => ({ tools })),
    "tools/call": ({ arguments: args, name }, options) => group.callTool(String(name), objectOr(args), options)
  }

  const others: typeof tools = {
    "resources/list": () => Effect.map(group.listResources, (all) => ({ resources: all.map(withoutServer) })),
    "resources/templates/list": () =>
      Effect.map(group.listResourceTemplates, (all) => ({ resourceTemplates: all.map(withoutServer) })),
    "resources/read": ({ uri }, options) =>
      Effect.flatMap(ownerOf(String(uri)), (server) =>
        server === undefined ? unknown("resource", uri) : group.readResource(server, String(uri), options)
      ),
    "prompts/list": () =>
      Effect.map(group.listPrompts, (all) => ({
        prompts: all.map((prompt) => ({ ...withoutServer(prompt), name: nameOf(prompt) }))
      })),
    "prompts/get": ({ arguments: args, name }, options) =>
      Effect.flatMap(group.listPrompts, (all) => {
        const prompt = all.find((one) => nameOf(one) === name)
        const texts = Object.fromEntries(Object.entries(objectOr(args)).map(([key, value]) => [key, String(value)]))
        return prompt ? group.getPrompt(prompt.server, prompt.name, texts, options) : unknown("prompt", name)
      })
  }

  const methods = new Map(Object.entries(toolsOnly ? tools : { ...tools, ...others }))
  const changing = { listChanged: true }
  return {
    questions,
    server: {
      era: "session",
      protocolVersion: sessionRevisions[0],
      capabilities: { tools: changing, ...(!toolsOnly && { resources: changing, prompts: changing }) },
      info
    },
    instructions: Effect.map(group.instructions, (text) => text || undefined),
    forward: (host) =>
      Effect.flatMap(group.subscribe, (all) =>
        Effect.forkScoped(Stream.runForEach(Stream.flattenIterable(Stream.map(all, forHost)), (one) => tell(host, one)))
      ).pipe(Effect.as(Effect.void)),
    perform: (method, params, options) =>
      Effect.map(
        methods.get(method)?.(params, options) ?? declined(Code.methodNotFound, `There is no ${excerpt(method, 60)}.`),
        (result) => sessionResult(method, result)
      ),
    decline: (error): Declined => {
      if (error._tag === "InvalidOption" && error.delivery === "not-run")
        return { code: Code.invalidParams, message: error.message }
      const { code, data, message } = asDeclined(error)
      return { code, data, message: [message, remedy(error) ?? []].flat().join(" ") }
    }
  }
}
