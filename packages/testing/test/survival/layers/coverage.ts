/** What runs must really have come to. A generator that stopped reaching one of these would pass with nothing tested. */
import { errorOf, metClosing, runsOf, siblingsOf, succeeded, wasFinished, wasFreed } from "./facts.js"
import { isListingForACall } from "./guarantees/identity.js"
import type { Scenario } from "./scenario.js"
import type { Call, Reader, Story } from "./story.js"

type Count = (story: Story) => number

const calls =
  (test: (call: Call, story: Story) => unknown): Count =>
  (story) =>
    story.calls.filter((call) => test(call, story)).length

const readers =
  (test: (reader: Reader, story: Story) => unknown): Count =>
  (story) =>
    story.readers.filter((reader) => test(reader, story)).length

const heard = ({ items }: Reader) => items.some((item) => "n" in item)

const stacks: Record<string, (scenario: Scenario) => unknown> = {
  "a client": ({ bridge, layer }) => layer === "client" && !bridge,
  "a pool": ({ bridge, layer }) => layer === "pool" && !bridge,
  "a group": ({ layer }) => layer === "group",
  "the bridge": ({ bridge }) => bridge
}

const inEachStack: Record<string, Count> = {
  results: calls(succeeded),
  "results by a toolkit": calls((call, { scenario }) => succeeded(call) && scenario.toolkit),
  "results of tasks": calls((call) => succeeded(call) && call.sawTask),
  "keys that were finished already": calls((call, story) => succeeded(call) && wasFinished(story, call)),
  "calls that were aborted": calls(({ abortedAt }) => abortedAt !== undefined),
  "calls that met a closing": calls((call, story) => metClosing(story, call)),
  "readers that heard news": readers(heard)
}

const requests =
  (what: string): Count =>
  (story) =>
    story.scenario.bridge ? 0 : story.requests.filter((one) => one.what === what && one.about).length

const each = <A extends string>(names: ReadonlyArray<A>, entry: (name: A) => [string, Count]) =>
  Object.fromEntries(names.map(entry))

const eras = ["session", "stateless"] as const

export const counts: Record<string, Count> = {
  ...Object.fromEntries(
    Object.entries(stacks).flatMap(([stack, isIt]) =>
      Object.entries(inEachStack).map(([what, count]): [string, Count] => [
        `through ${stack}: ${what}`,
        (story) => (isIt(story.scenario) ? count(story) : 0)
      ])
    )
  ),
  ...Object.assign(
    {},
    ...eras.map((host) =>
      each(eras, (era) => [
        `results of a ${era} server for a bridge's ${host} host`,
        calls((call, { scenario }) => succeeded(call) && scenario.bridge === host && scenario.era === era)
      ])
    )
  ),
  "results through a toolkit, a pool, a key and the bridge": calls(
    (call, { scenario: { bridge, layer, toolkit } }) =>
      succeeded(call) && call.plan.key && toolkit && layer === "pool" && bridge
  ),
  "results through a pin, an approval, a key and a task": calls(
    (call, { scenario }) => succeeded(call) && call.plan.key && call.sawTask && scenario.pin && scenario.approve
  ),
  ...each(["headers", "context"], (way) => [
    `tenants who shared a client by ${way}`,
    ({ runs, scenario }) => Number(scenario.shared === way && new Set(runs.map(({ tenant }) => tenant)).size > 1)
  ]),

  ...each(["approve", "filter", "onElicit", "onProgress", "onTask", "token"], (callback) => [
    `calls whose ${callback} hung`,
    calls(({ hung, plan }) => hung && plan.stuck === callback)
  ]),
  "results after an approval that outlasted timeout": calls(
    (call, { callbacks }) =>
      succeeded(call) && call.plan.approval === "slow" && callbacks.some(({ approved, as }) => approved && as === call)
  ),
  "approvals that were refused": ({ callbacks }) => callbacks.filter(({ approved }) => approved === false).length,
  "calls that the filter refused": calls((call) => call.plan.tool === "barred" && errorOf(call)),
  "calls that a pin held": calls(
    (call, { scenario: { pin, upsets } }) =>
      pin &&
      upsets.some(({ kind }) => kind === "redefine") &&
      call.plan.tool !== "barred" &&
      call.plan.approval !== "no" &&
      errorOf(call)?.kind === "Authorization"
  ),
  "calls in mild runs": calls((_, { scenario }) => scenario.mild),

  "keys that two tenants ran": calls(
    ({ isRetry, job, plan }, { runs }) =>
      isRetry &&
      [true, false].every((own) => runs.some((run) => run.job === job && (run.tenant === plan.tenant) === own))
  ),
  "keys that a second program called meanwhile": calls((call, story) =>
    siblingsOf(story, call).some(
      ({ endedAt = Infinity, plan, startedAt }) =>
        plan.program !== call.plan.program && startedAt! <= call.startedAt! && call.startedAt! < endedAt
    )
  ),
  "keys that ran after not-run": calls((call, story) => wasFreed(story, call) && succeeded(call)),
  "keys that ran and stayed unknown": calls(
    (call, story) => call.isRetry && errorOf(call)?.delivery === "unknown" && runsOf(story, call).length > 0
  ),
  "steps of the store that were slow": ({ stalls }) => stalls.filter(({ hangs }) => !hangs).length,
  "steps of the store that hung": ({ stalls }) => stalls.filter(({ hangs }) => hangs).length,

  "tasks that outlasted failed polls": calls(
    (call, { hits }) => call.sawTask && succeeded(call) && hits.some(({ what }) => what === "tasks/get")
  ),
  ...each(["list", "resource", "push", "poll"], (of) => [
    `readers (${of}) that heard news in a run with faults`,
    readers((reader, { hits }) => reader.plan.of === of && heard(reader) && hits.length > 0)
  ]),
  "readers that got a gap": readers(({ items }) => items.some((item) => "gap" in item)),

  ...each(
    [
      "an answer",
      "a resumption",
      "notifications/cancelled",
      "tasks/get",
      "tasks/update",
      "tasks/cancel",
      "events/poll"
    ],
    (what) => [`requests for a call: ${what}`, requests(what)]
  ),
  "requests for a call: tools/list": (story) =>
    story.requests.filter((one) => !story.scenario.bridge && one.what === "tools/list" && isListingForACall(story, one))
      .length,
  ...each(["approve", "onElicit", "onProgress", "onTask", "store"], (callback) => [
    `callbacks: ${callback}`,
    ({ callbacks }) => callbacks.filter(({ name }) => name === callback).length
  ])
}
