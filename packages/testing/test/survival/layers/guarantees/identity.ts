/** What is done for a call is done as its caller, and no tenant gets what is another's. */
import type { Guarantee } from "../facts.js"
import { resultText } from "../server.js"
import type { Request, Story } from "../story.js"

/** Calls and readers alike give headers of their own. */
const callersOf = ({ calls, readers }: Story) => [
  ...calls.map(({ job, name, plan, startedAt = Infinity }) => ({ job, name, tenant: plan.tenant, startedAt })),
  ...readers.map(({ name, plan }) => ({ job: name, name, tenant: plan.tenant, startedAt: -Infinity }))
]

/** A group lists for all its callers, and a toolkit before there is a call. A client lists only for someone. */
export const isListingForACall = ({ scenario }: Story, { what }: Request): boolean =>
  what === "events/list" || (what === "tools/list" && scenario.layer !== "group" && !scenario.toolkit)

export const identity: Record<string, Guarantee> = {
  *"a request for a call carries that call's headers"(story) {
    // A channel carries no headers.
    if (story.scenario.bridge) return
    const callers = callersOf(story)
    for (const request of story.requests) {
      const { about, at, call, what } = request
      if (!about && !isListingForACall(story, request)) continue
      const named = callers.find(({ name, startedAt }) => name === call && startedAt <= at)
      if (!named) yield `${what} had none`
      else if (about && named.job !== about.job) yield `${what} for ${about.job} had those of ${call}`
    }
  },

  *"a request carries its own tenant's token"(story) {
    const callers = callersOf(story)
    for (const { about, call, owner, token, what } of story.requests) {
      const [byHeaders, byJob] = [call, about?.job].map((one) => callers.find(({ name }) => name === one)?.tenant)
      const wronged = [owner, about?.tenant, byHeaders, byJob].find((tenant) => tenant && tenant !== token)
      if (wronged) yield `${what} for ${wronged} went with ${token ? `the token of ${token}` : "no token"}`
    }
  },

  *"a callback runs as its caller"({ callbacks, scenario }) {
    for (const { as, job, name } of callbacks) {
      // A question on a channel names no call, so its handler may run as nobody, or as the likeliest of a tenant's calls.
      if (name === "onElicit" && scenario.bridge === "session") continue
      if (as?.job !== job) yield `${name} for ${job} ran as ${as?.name ?? "nobody"}`
    }
  },

  *"a tenant gets only its own results and events"({ calls, readers }) {
    for (const { ending, job, name, plan } of calls) {
      const own = resultText({ job, tenant: plan.tenant })
      if (ending?._tag === "Result" && ending.text !== own) yield `${name} got "${ending.text}" in place of "${own}"`
    }
    for (const { items, name, plan } of readers) {
      const other = items.find((item) => "tenant" in item && item.tenant !== plan.tenant)
      if (other) yield `${name} got an event of another tenant`
    }
  }
}
