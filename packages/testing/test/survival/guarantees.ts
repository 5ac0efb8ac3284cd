import { Cause, Exit } from "#test/effect"
import { type CallRecord, type Outcome, timeout } from "./play.js"
import type { Scenario } from "./scenario.js"

/** Yields a sentence for each way in which the outcome breaks the guarantee. */
type Guarantee = (outcome: Outcome, scenario: Scenario) => Iterable<string>

const errorOf = ({ exit }: CallRecord) => Exit.errorOf(exit)

const succeeded = ({ exit }: CallRecord) => exit?._tag === "Success"

const runsOf = ({ runs }: Outcome, id: number) => runs.filter(({ args }) => args.id === id)

const ascends = (numbers: ReadonlyArray<number>) => numbers.every((n, i) => i === 0 || n > numbers[i - 1]!)

const guarantees: Record<string, Guarantee> = {
  *"each call ends, with its own result or a typed error"({ calls }) {
    for (const [id, call] of calls.entries()) {
      const { exit, plan, took = Infinity } = call
      // Each sign of life earns a new timeout: a step of progress, or the round of a question.
      if (took > timeout * (plan.steps + 3)) yield `call ${id} took ${took} ms`
      if (exit?._tag === "Success") {
        if (exit.value.content[0]?.text !== `résumé 🙂 ${id}`) yield `call ${id} got another result`
      } else if (!errorOf(call) && !(plan.giveUp !== null && exit && Exit.hasInterrupts(exit))) {
        yield `call ${id} ended in ${exit && Cause.pretty(exit.cause)}`
      }
    }
  },

  *"no unsafe tool runs twice"(outcome) {
    for (const [id, { plan }] of outcome.calls.entries()) {
      const runs = runsOf(outcome, id)
      const asked = runs.filter(({ state }) => state === "asked").length
      const unsafe = plan.tool === "write" || plan.tool === "ask"
      if (unsafe && (asked > 1 || runs.length - asked > 1)) yield `call ${id} ran ${runs.length} times`
    }
  },

  *"a hint that has been withdrawn earns no second run"(outcome, { latency, withdrawal }) {
    for (const [id, { plan }] of outcome.calls.entries()) {
      const runs = runsOf(outcome, id).length
      if (plan.tool === "read" && withdrawal && plan.at > withdrawal.at + latency && runs > 1)
        yield `call ${id} ran ${runs} times`
    }
  },

  *"each call, and its questions, are its own tenant's"({ calls, requests }) {
    for (const { headers, message, method } of requests) {
      const plan = method === "tools/call" && calls[message.params.arguments.id]?.plan
      if (plan && headers.tenant !== plan.tenant) yield `${plan.tenant} called as ${headers.tenant}`
    }
    for (const { exit, plan } of calls) {
      const asked = exit?._tag === "Success" && exit.value.structuredContent?.tenant
      if (asked && asked !== plan.tenant) yield `${asked} answered for ${plan.tenant}`
    }
  },

  *"not-run is never said of a call that ran"(outcome) {
    for (const [id, call] of outcome.calls.entries()) {
      const error = errorOf(call)
      if (error?.delivery === "not-run" && runsOf(outcome, id).length > 0) yield `call ${id}: ${error.message}`
    }
  },

  *"progress arrives once and in order, and whole unless the call fails"({ calls }) {
    for (const [id, call] of calls.entries()) {
      const { plan, progress } = call
      const whole = !succeeded(call) || progress.length === plan.steps
      if (!whole || progress.some((n, i) => n !== i + 1)) yield `call ${id} heard [${progress}] of ${plan.steps}`
    }
  },

  *"pushes arrive once and in order, or a gap follows"({ events, settled }, { era, ids }) {
    const heard = events.flatMap((event) => ("heard" in event ? [event] : []))
    // A stateless server has a stream for each subscription, and there is no order between streams.
    const streams = era === "session" ? [heard] : [true, false].map((r) => heard.filter((e) => e.resource === r))
    for (const stream of streams) {
      const numbers = stream.map(({ heard }) => heard)
      // A server whose ids cannot be believed gets its replays through, but only after a gap.
      const announced = ids !== "honest" && events.some((event) => "gap" in event)
      if (!ascends(numbers) && !announced) yield `heard [${numbers}]`
    }
    // A gap that came before the loss is no use: what the subscriber read again then is stale once more.
    for (const sofar of settled) {
      for (const event of sofar.slice(sofar.findLastIndex((event) => "gap" in event) + 1)) {
        if ("pushed" in event && !heard.some(({ heard }) => heard === event.pushed)) yield `${event.pushed} was lost`
      }
    }
  },

  *"the client heals by itself"({ events, healed }) {
    if (!healed) return
    if (healed.state !== "Connected") yield `its state is ${healed.state}`
    if (healed.call._tag === "Failure") yield `a call fails with ${Cause.pretty(healed.call.cause)}`
    for (const { pushed } of events.filter((event) => "pushed" in event).slice(-2)) {
      if (!events.some((event) => "heard" in event && event.heard === pushed)) yield `it is deaf to ${pushed}`
    }
  },

  *"what can be mended fails no call"({ calls, events }, { era, mild }) {
    if (!mild) return
    for (const [id, call] of calls.entries()) if (!succeeded(call)) yield `call ${id}: ${errorOf(call)?.message}`
    if (era === "session" && events.some((event) => "gap" in event)) yield "a gap stands where a resumption could"
  },

  *"one refresh and one handshake serve all that wait"({ calls, requests, spoiledHandshakes, tokens }, { upsets }) {
    if (tokens.overlapped) yield "two refreshes ran at once"
    const handshakes = requests.filter(({ method }) => method === "initialize").length
    // A handshake ends with the last call that waits for it, and with one that times out on it.
    const left = calls.filter((call) => !succeeded(call) && (errorOf(call)?._tag ?? "Timeout") === "Timeout").length
    if (handshakes > 1 + upsets.length + spoiledHandshakes + left) yield `${handshakes} handshakes`
  },

  *"nothing outlives the scope"({ left }) {
    for (const [kind, count] of Object.entries(left)) if (count > 0) yield `${count} ${kind}`
  }
}

export const breaches = (outcome: Outcome, scenario: Scenario): Array<string> =>
  Object.entries(guarantees).flatMap(([name, check]) => [...check(outcome, scenario)].map((how) => `${name}: ${how}`))
