/** Tasks and subscriptions outlast a fault, and a reader is told of whatever it missed. */
import { callsOf, type Guarantee, metClosing, siblingsOf, storeHung, succeeded, told, wasGivenUp } from "../facts.js"
import { isTask, times } from "../scenario.js"
import type { Call, Reader, Story } from "../story.js"

/** A request that is never answered is no passing fault: it takes a whole `timeout`. */
const metSilence = ({ hits }: Story, { endedAt = Infinity }: Call) =>
  hits.some(({ at, kind }) => kind === "silent" && at + times.timeout / 2 <= endedAt)

/** A task is cancelled with a call that is given up, and so is lost to the other calls of its key. */
const mayCancel = (story: Story, call: Call) => wasGivenUp(call) || metSilence(story, call)

const hasHeard = ({ items }: Reader, n: number) => items.some((item) => "n" in item && item.n === n)

/** The pushes that a reader had to hear of. A cursor lets a reader of events go on after closing, so it is owed none. */
const owed = ({ hits, pushes, scenario }: Story, { plan }: Reader) => {
  const { closeAt, upsets } = scenario
  if (closeAt === null) return pushes
  const troubleAt = Math.min(closeAt, ...hits.map(({ at }) => at), ...upsets.map(({ at }) => at))
  return plan.of === "push" || plan.of === "poll" ? [] : pushes.filter(({ at }) => at < troubleAt)
}

export const lasting: Record<string, Guarantee> = {
  *"a failed poll never cancels a task"(story) {
    for (const { about, what } of story.requests) {
      if (what !== "tasks/cancel") continue
      const calls = callsOf(story, about!.job, about!.tenant)
      if (calls.some((call) => mayCancel(story, call))) continue
      const failed = calls.find((call) => !succeeded(call)) ?? calls[0]!
      yield `the task of ${failed.name} was cancelled, and the call got ${told(failed)}`
    }
  },

  *"a task outlasts a passing fault"(story) {
    // Checking a result needs a list of tools, and that is no part of the task.
    if (story.scenario.checkOutput && story.hits.some(({ what }) => what === "tools/list")) return
    for (const call of story.calls) {
      if (!call.sawTask || succeeded(call) || metClosing(story, call) || storeHung(story)) continue
      if (!siblingsOf(story, call).some((one) => mayCancel(story, one))) yield `${call.name} got ${told(call)}`
    }
  },

  *"a subscription outlasts a passing fault"({ closings, pushes, readers, scenario }) {
    for (const reader of readers) {
      const { end, name, plan } = reader
      if (end && end.at < closings[0]!.at) yield `${name} (${plan.of}) stopped, because ${end.why}`
      else if (scenario.closeAt === null && !hasHeard(reader, pushes.length)) yield `${name} (${plan.of}) is deaf`
    }
  },

  *"nothing is lost without a gap"(story) {
    for (const reader of story.readers) {
      const { end, items, name, plan } = reader
      // A reader whose stream fails or ends has been told as much.
      if (end && end.at < story.closings[0]!.at) continue
      // A gap that came before the loss is no use: what the reader read again then is stale once more.
      const inTime = ({ step }: { step: number }) => story.scenario.closeAt !== null || step < story.settledAt!
      const lastGap = items.findLast((item) => "gap" in item && inTime(item))?.step ?? 0
      const lost = owed(story, reader).flatMap(({ step }, index) =>
        step > lastGap && !hasHeard(reader, index + 1) ? [index + 1] : []
      )
      const when = story.scenario.closeAt === null ? "" : "on closing, "
      if (lost.length > 0) yield `${when}${name} (${plan.of}) missed [${lost}]`
    }
  },

  *"nothing is repeated or out of order without a gap"({ readers }) {
    for (const { items, name, plan } of readers) {
      for (const [index, item] of items.entries()) {
        const before = items[index - 1]
        if ("n" in item && before && "n" in before && item.n <= before.n) {
          yield `${name} (${plan.of}) heard ${item.n} after ${before.n}`
        }
      }
    }
  },

  *"a call's progress arrives once and in order"({ calls }) {
    for (const call of calls) {
      const { name, plan, progress } = call
      // A key may be answered from the journal, and a safe tool may start again.
      if (plan.key !== null || plan.tool === "read" || isTask(plan)) continue
      const isWhole = !succeeded(call) || call.hung || progress.length === 2
      if (!isWhole || progress.some((n, index) => n !== index + 1)) yield `${name} heard [${progress}] of 2`
    }
  }
}
