/** Every call ends, and for a reason of its own. */
import { closedAt, errorOf, grace, type Guarantee, metClosing, succeeded, told } from "../facts.js"
import type { Call, Story } from "../story.js"

const outlasts = ({ endedAt = Infinity }: Call, limit: number) => endedAt > limit + grace

/** The likeliest reason, to tell kinds of lateness apart. */
const holdUp = ({ stalls }: Story, { hung, plan }: Call) => {
  const stuck = hung && `a stuck ${plan.stuck}`
  if (stuck && (plan.stuck === "approve" || plan.stuck === "filter")) return stuck
  if (plan.approval === "slow") return "a slow approval"
  if (plan.key !== null && stalls[0]) return `a store that ${stalls[0].hangs ? "hangs" : "is slow"}`
  return stuck || "no callback stuck"
}

const lateness = (story: Story, call: Call, limit: number) => {
  const how = call.endedAt === undefined ? "never ended" : `ended ${Math.round(call.endedAt - limit)} ms late`
  return `with ${holdUp(story, call)}, ${call.name} ${how}`
}

export const ending: Record<string, Guarantee> = {
  *"a call ends with a result or a typed error"({ calls }) {
    for (const call of calls) {
      const { abortedAt, calledAt, ending, name } = call
      if (!ending && calledAt === undefined) yield `${name} never got its client or its toolkit`
      if (ending?._tag === "Defect" || (ending?._tag === "Interrupted" && abortedAt === undefined)) {
        yield `${name} ended in ${told(call)}`
      }
    }
  },

  *"a call ends by its maxTimeout"(story) {
    for (const call of story.calls) {
      const limit = (call.calledAt ?? Infinity) + call.plan.maxTimeout
      if (outlasts(call, limit)) yield lateness(story, call, limit)
    }
  },

  *"an abort ends a call"(story) {
    for (const call of story.calls) {
      if (call.abortedAt !== undefined && outlasts(call, call.abortedAt)) yield lateness(story, call, call.abortedAt)
    }
  },

  *"closing ends a call"(story) {
    for (const call of story.calls) {
      const limit = Math.max(closedAt(story, call), call.startedAt!)
      if (outlasts(call, limit)) yield lateness(story, call, limit)
    }
  },

  *"closing ends, and nothing outlives it"({ closings, openConnections, readers, requests }) {
    for (const [program, { at, endedAt = Infinity }] of closings.entries()) {
      if (endedAt > at + 2 * grace) yield `closing program ${program} took ${endedAt - at} ms`
    }
    for (const { end, name } of readers) if (!end) yield `${name} never ended`
    const last = Math.max(...closings.map(({ at }) => at))
    for (const { at, what } of requests) if (at > last + 2 * grace) yield `${what} was sent afterwards`
    if (openConnections !== 0) yield `${openConnections} connections are open`
  },

  *"only closing closes a call's client"(story) {
    for (const call of story.calls) {
      if (errorOf(call)?.closed && !metClosing(story, call)) yield `${call.name} got ${told(call)}`
    }
  },

  *"what can be mended fails no call"({ calls, scenario }) {
    for (const call of scenario.mild ? calls : []) if (!succeeded(call)) yield `${call.name} got ${told(call)}`
  }
}
