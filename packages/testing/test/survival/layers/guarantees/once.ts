/** No tool runs twice or against policy, and what is said of a call or a key is true. */
import {
  type Guarantee,
  isNotRun,
  metClosing,
  runsOf,
  siblingsOf,
  storeHung,
  succeeded,
  told,
  wasFinished,
  wasFreed,
  wasGivenUp
} from "../facts.js"
import type { Call, Story } from "../story.js"

/** Nothing kept the call from reading what the journal says of its key. */
const couldLookUp = (story: Story, call: Call) =>
  call.calledAt !== undefined &&
  !storeHung(story) &&
  !metClosing(story, call) &&
  call.abortedAt === undefined &&
  !(call.hung && call.plan.stuck === "filter") &&
  !(wasGivenUp(call) && story.stalls.length > 0)

export const once: Record<string, Guarantee> = {
  *"no unsafe tool runs twice"(story) {
    for (const call of story.calls) {
      const { isRetry, job, plan } = call
      // A hint never lets a key be sent again, but the bridge knows of no keys.
      if (plan.tool === "read" && (plan.key === null || story.scenario.bridge)) continue
      // Each key has one retry, which stands for it here.
      if (plan.key !== null && !isRetry) continue
      const runs = runsOf(story, call)
      const most = Math.max(...[1, 2].map((round) => runs.filter((run) => run.round === round).length))
      if (most > 1) yield `${plan.key === null ? job : `the key ${job}`} ran ${most} times`
    }
  },

  *"not-run is never said of a call that ran"(story) {
    for (const call of story.calls.filter(isNotRun)) {
      // Through the bridge a run names no call, so it is this one's if no other can have caused it.
      const couldCause = (at: number) => (other: Call) => other.startedAt! <= at && !isNotRun(other)
      const isOwn = ({ at, call: name }: Story["runs"][number]) =>
        name === undefined ? call.startedAt! <= at && !siblingsOf(story, call).some(couldCause(at)) : name === call.name
      if (runsOf(story, call).some(isOwn)) yield `${call.name} got ${told(call)}`
    }
  },

  *"not-run is never said of a key that ran"(story) {
    for (const call of story.calls.filter(isNotRun)) {
      const ranBefore = runsOf(story, call).some(({ at }) => at < call.startedAt!)
      if (ranBefore && couldLookUp(story, call)) yield `${call.name} got ${told(call)}`
    }
  },

  *"a key that was not run can be sent again"(story) {
    for (const call of story.calls) {
      if (!wasFreed(story, call) || succeeded(call)) continue
      yield `${storeHung(story) ? "after the store hung, " : ""}${call.name} got ${told(call)}`
    }
  },

  *"a finished key gives its result, with no second approval"(story) {
    // An outcome that could not be written, at all or before its program closed, leaves its key unknown.
    const mayBeUnwritten = storeHung(story) || (story.stalls.length > 0 && story.scenario.closeAt !== null)
    for (const call of mayBeUnwritten ? [] : story.calls) {
      if (!wasFinished(story, call)) continue
      const isAsked = story.callbacks.some(({ as, name }) => name === "approve" && as === call)
      if (isAsked) yield `${call.name} asked for approval`
      else if (!succeeded(call) && couldLookUp(story, call)) yield `${call.name} got ${told(call)}`
    }
  },

  *"a tool runs only as policy allows"({ callbacks, calls, runs, scenario }) {
    const redefinedAt = Math.min(...scenario.upsets.map(({ at, kind }) => (kind === "redefine" ? at : Infinity)))
    for (const { at, call: name, job, tenant, tool } of runs) {
      const call = calls.find((call) => call.name === name)
      const isApproved = callbacks.some(
        (asked) => asked.approved && asked.job === job && asked.as?.plan.tenant === tenant && asked.at <= at
      )
      if (tool === "barred") yield `${job} got past the filter`
      if (scenario.approve && !isApproved) yield `${job} ran unapproved`
      // The definitions are restored before the retries, and a change may overtake a list that is on its way.
      const isChanged = call && !call.isRetry && call.calledAt! > redefinedAt + 2000
      if (scenario.pin && isChanged) yield `${job} ran under a definition that was not pinned`
    }
  }
}
