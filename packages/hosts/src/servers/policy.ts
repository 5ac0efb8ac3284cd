/** The one way by which a group calls a tool: past the filter, the pin and the approval. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { CallOptions, McpClient, Options } from "effect-mcp-client/McpClient"
import { Authorization, type CallError, type InvalidOption, Timeout } from "effect-mcp-client/McpError"
import type { GroupOptions } from "../McpServers.js"
import { encode, invalidOption } from "#internal/protocol/errors"
import { objectOr, parseJson } from "#internal/protocol/messages"
import { excerpt, reasonOf } from "#internal/protocol/text"
import type { CallToolResult, JsonObject, Tool } from "#internal/protocol/types"
import { parseMillis } from "#internal/runtime/settings"
import { theServer } from "./entry.js"
import type { Member } from "./Member.js"
import { isSameDefinition } from "./pin.js"
import type { Origin } from "./types.js"
import { mayRepeat } from "./verdicts.js"

type Policy = Pick<GroupOptions, "filter" | "approve" | "pin"> & Pick<Options, "trustHints">

export interface Route extends Origin {
  readonly member: Member
}

export const noSuchTool = (name: string): InvalidOption => invalidOption(`There is no tool "${excerpt(name, 100)}".`)

const verdictOf = (ask: () => boolean | Effect.Effect<boolean, unknown>): Effect.Effect<boolean, unknown> =>
  Effect.suspend(() => {
    const verdict = ask()
    if (Effect.isEffect(verdict)) return verdict
    // A Promise, from a caller without types, would pass for a yes.
    return Predicate.isPromiseLike(verdict) ? Effect.fail("it gave a Promise, not an Effect") : Effect.succeed(verdict)
  }).pipe(Effect.catchAllDefect(Effect.fail))

/** A filter that fails lets nothing through. */
export const passes = ({ filter }: Policy, { server, tool }: Origin): Effect.Effect<boolean> =>
  filter
    ? Effect.catchAll(
        verdictOf(() => filter(tool, server)),
        (cause) => Effect.as(Effect.logWarning(`The filter failed, so a tool is left out: ${reasonOf(cause)}`), false)
      )
    : Effect.succeed(true)

/** A call's own timeout also bounds its wait for the server to start. */
export const readyWithin = (
  member: Member,
  { maxTimeout, timeout }: CallOptions = {},
  anew = false
): Effect.Effect<McpClient, CallError> =>
  Effect.gen(function* () {
    const idle = yield* parseMillis("timeout", timeout, Infinity)
    const duration = Math.min(idle, yield* parseMillis("maxTimeout", maxTimeout, Infinity))
    if (duration === Infinity) return yield* member.ready(anew)
    const message = `${theServer(member.name)} was not ready within ${duration} ms.`
    const onTimeout = () => new Timeout({ message, delivery: "not-run" })
    return yield* Effect.timeoutFail(member.ready(anew), { duration, onTimeout })
  })

/**
 * The definition that is judged first may be the catalog's, and a person may take minutes over it. So it is compared
 * with the server's own just before the call is sent, and one that differs is judged afresh.
 */
export const callTool = (
  policy: Policy,
  name: string,
  { member, server, tool: known }: Route,
  args: JsonObject,
  options: CallOptions | undefined
): Effect.Effect<CallToolResult, CallError> =>
  Effect.gen(function* () {
    const { approve, pin = false } = policy
    const { definitions } = member
    // What is approved is what is sent, whatever the caller or `approve` does to its own object meanwhile.
    const written = approve && (yield* encode(args))
    const copyOfArgs = () => (written ? objectOr(parseJson(written)) : args)
    const refuse = (code: string, why: string) =>
      new Authorization({ code, message: `The tool ${name} was not run: ${why}`, delivery: "not-run" })
    const changed = () =>
      refuse("definition_changed", `its definition is new or has changed, and has not been accepted for "${server}".`)

    // A server that has restarted, or that means harm, announces no change. So a pin always asks.
    const current = Effect.flatMap(readyWithin(member, options, pin), (client) => {
      const tool = definitions.find(known.name)
      return tool ? Effect.succeed({ client, tool }) : Effect.fail(noSuchTool(name))
    })
    const allow = (tool: Tool) =>
      Effect.flatMap(passes(policy, { server, tool }), (passed) =>
        passed ? Effect.void : refuse("filtered", "it is not allowed here.")
      )
    const judge = (tool: Tool) =>
      Effect.gen(function* () {
        yield* allow(tool)
        if (definitions.isHeld(tool)) return yield* changed()
        if (!approve) return
        const approved = yield* Effect.mapError(
          verdictOf(() => approve({ server, tool, args: copyOfArgs() })),
          (cause) => refuse("not_approved", `asking for approval failed: ${reasonOf(cause)}`)
        )
        if (approved !== true) return yield* refuse("not_approved", "the call was not approved.")
      })

    const send = (client: McpClient, sendOptions: CallOptions | undefined) =>
      Effect.onExit(client.callTool(known.name, copyOfArgs(), sendOptions), (exit) =>
        Effect.sync(() => member.called(exit))
      )
    const stands = (judged: Tool, tool: Tool) => isSameDefinition(judged, tool) && !definitions.isHeld(tool)
    // The client's own second send could reach a server that came back changed, so this one looks first.
    const sendPinned = (client: McpClient, judged: Tool) =>
      Effect.catchIf(
        send(client, { ...options, safe: false }),
        (error) => mayRepeat(error, judged, options?.safe, policy.trustHints),
        (error) =>
          Effect.flatMap(current, (now) =>
            stands(judged, now.tool) ? send(now.client, { ...options, safe: false }) : Effect.fail(error)
          ).pipe(Effect.mapError((later) => (later.delivery === "not-run" ? error : later)))
      )

    yield* member.hold
    // What held it back may be over: the server has changed back, or another process has accepted.
    let judged = definitions.isHeld(known) ? (yield* Effect.zipRight(allow(known), current)).tool : known
    for (let round = 0; round < 2; round++) {
      yield* judge(judged)
      const { client, tool } = yield* current
      if (stands(judged, tool)) return yield* pin ? sendPinned(client, judged) : send(client, options)
      judged = tool
    }
    return yield* refuse("definition_changed", "its definition keeps changing.")
  }).pipe(Effect.scoped)
