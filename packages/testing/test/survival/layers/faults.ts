/** The faults that a scenario names, as `TestServer` takes them. */
import type { TestServer } from "effect-mcp-client/testing"
import type { Fault } from "./scenario.js"
import type { Story } from "./story.js"

const errorUnderOwnId =
  (status: number, headers = {}) =>
  ({ message }: TestServer.Request): TestServer.Response => ({
    status: message?.id === undefined && status === 200 ? 500 : status,
    headers,
    json: { jsonrpc: "2.0", id: message?.id ?? null, error: { code: -32603, message: "Something behind it failed" } }
  })

const later = { "retry-after": "1" }

const kinds: Record<Fault["kind"], TestServer.Fault> = {
  refused: { cut: "connect" },
  401: { respond: { status: 401, headers: { "www-authenticate": 'Bearer error="invalid_token"' } } },
  // An ingress that has no route just now.
  404: { respond: { status: 404, body: "404 page not found" } },
  429: { respond: { status: 429, headers: later } },
  502: { respond: { status: 502 } },
  503: { respond: { status: 503, headers: later } },
  "internal-error": { respond: errorUnderOwnId(200) },
  lost: { cut: "before-run" },
  "reply-lost": { cut: "after-run" },
  // The tool has run, and passes on the status of an API that it called.
  "own-401": { cut: "after-run", respond: errorUnderOwnId(401) },
  "own-403": { cut: "after-run", respond: errorUnderOwnId(403) },
  "own-429": { cut: "after-run", respond: errorUnderOwnId(429, later) },
  "own-503": { cut: "after-run", respond: errorUnderOwnId(503, later) },
  "own-504": { cut: "after-run", respond: errorUnderOwnId(504) },
  slow: { delay: 1500 },
  silent: { delay: "1 day" },
  "cut-early": { cut: { afterBytes: 40 } },
  "cut-late": { cut: { afterBytes: 450, cleanly: true } }
}

const aims: Record<Fault["on"], RegExp> = {
  any: /./,
  calls: /^tools\/call$/,
  polls: /^tasks\/(get|result|update)$|^events\/poll$/,
  subscriptions: /^listener$|^subscriptions\/listen$|^resources\/subscribe$|^events\/(stream|poll)$/,
  resources: /^resources\/subscribe$/,
  lists: /^tools\/list$/
}

const isExtension = ({ method = "" }: TestServer.Request) => /^(tasks|events)\//.test(method)

/** `extensions` answers for the methods that `TestServer` lacks, wherever a fault lets a request through. */
export const faultsOf = (
  story: Story,
  extensions: (request: TestServer.Request) => TestServer.Response
): Array<TestServer.Fault> => {
  const { faults, latency } = story.scenario
  const served = (fault: TestServer.Fault, meets: (request: TestServer.Request) => boolean) => {
    const always = { ...(latency > 0 && { delay: latency }), ...fault, times: Infinity }
    const on = (request: TestServer.Request) => isExtension(request) && meets(request)
    // A `respond` is made even for a request that is then cut off, and answering a task may change it.
    const reaches = !fault.respond && typeof fault.cut !== "string"
    return [...(reaches ? [{ ...always, respond: extensions, on }] : []), { ...always, on: meets }]
  }
  const drawn = faults.flatMap(({ from, kind, lasts, on, once }) => {
    let spent = false
    return served(kinds[kind], ({ method, verb }) => {
      const [at, what] = [story.now(), method ?? (verb === "GET" ? "listener" : verb)]
      if (spent || at < from || at >= from + lasts || !aims[on].test(what)) return false
      spent = once
      story.hits.push({ at, kind, what })
      return true
    })
  })
  return [...drawn, ...served({}, () => true)]
}
