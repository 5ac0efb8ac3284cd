import { describe, expect, it } from "vitest"
import { Io, Refused, RpcError } from "#client/McpError"
import {
  Delivery,
  deliveryOf,
  isCurrent,
  lastWordIn,
  maySendAgain,
  type Refusal,
  replyIn
} from "#internal/protocol/Delivery"

const error = (id: unknown, code = -32603) => ({ jsonrpc: "2.0", id, error: { code, message: "No." } })
const result = (id: unknown) => ({ jsonrpc: "2.0", id, result: {} })
const text = (body: unknown) => (typeof body === "string" ? body : JSON.stringify(body))

/** What a response means for request 7. */
const verdict = (status: number, body: unknown = "", more: Partial<Refusal> = {}) =>
  deliveryOf({ status, body: text(body), headers: {}, whole: true, ...more }, 7)
const refused = (status: number, body: unknown, headers = {}) =>
  new Refused({ message: "", status, body: text(body), headers, delivery: "unknown" })

describe("what a refusal says of its request", () => {
  it("is not-run for a 401 or 403 with a challenge, under any id", () => {
    for (const name of ["www-authenticate", "aauth-requirement", "signature-error"])
      for (const status of [401, 403]) expect(verdict(status, error(7), { headers: { [name]: "x" } })).toBe("not-run")
  })

  it("takes no other status for a challenge", () => {
    expect(verdict(502, "", { headers: { "www-authenticate": "Bearer" } })).toBe("unknown")
  })

  it("is not-run for a status that comes in place of the work, with no id or a null one", () => {
    for (const status of [400, 401, 404, 413, 429])
      expect([verdict(status), verdict(status, error(null))]).toEqual(["not-run", "not-run"])
  })

  it("is unknown for a status that may follow the work", () => {
    for (const status of [500, 502, 503, 504, 524]) expect(verdict(status)).toBe("unknown")
  })

  it("believes Retry-After on a 503 alone", () => {
    const headers = { "retry-after": "1" }
    expect([verdict(503, "", { headers }), verdict(502, "", { headers })]).toEqual(["not-run", "unknown"])
  })

  it("is unknown under the request's own id, where a tool or a gateway may have given the status", () => {
    for (const status of [401, 403, 408, 429, 502, 503, 504, 520, 524])
      expect(verdict(status, error(7))).toBe("unknown")
  })

  it("is answered for any other error or result under its own id", () => {
    expect([verdict(400, error(7)), verdict(500, result("7"))]).toEqual(["answered", "answered"])
  })

  it("is unknown for its own id with neither", () => {
    expect(verdict(400, { jsonrpc: "2.0", id: 7 })).toBe("unknown")
  })

  it("takes neither another request's reply for its own, nor an error with no id for a notification's", () => {
    expect(verdict(400, error(8))).toBe("not-run")
    expect(deliveryOf({ status: 400, body: text(error(undefined)), headers: {}, whole: true }, undefined)).toBe(
      "not-run"
    )
  })

  it("is unknown if its id may be in the part of the body that was not read", () => {
    const typed = (type: string, whole: boolean) => ({ whole, headers: { "content-type": type } })
    expect(verdict(400, '{"error":', typed("application/json", false))).toBe("unknown")
    expect(verdict(400, "data: {", typed("text/event-stream", false))).toBe("unknown")
    expect(verdict(400, '{"error":', typed("application/json", true))).toBe("not-run")
    expect(verdict(400, error(null), typed("application/json", false))).toBe("not-run")
    expect(verdict(400, "<html>", typed("text/html", false))).toBe("not-run")
  })

  it("is not-run for a 409 only if it says that the request's session is gone", () => {
    expect(verdict(409, "Session not found", { inSession: true })).toBe("not-run")
    expect(verdict(409, "Session not found")).toBe("unknown")
    expect(verdict(409, "Conflict", { inSession: true })).toBe("unknown")
  })
})

describe("the reply in a refusal", () => {
  it("is the message under the request's own id", () => {
    expect(replyIn(refused(400, [error(6), error(7)]), 7)).toEqual(error(7))
    expect(replyIn(refused(400, error(null)), 7)).toBeUndefined()
    expect(replyIn(refused(502, error(7)), 7)).toBeUndefined()
  })

  it("is an error of the stateless era under any id, unless a gateway may have given the status", () => {
    expect(replyIn(refused(400, error(null, -32022)), 7)).toEqual(error(null, -32022))
    expect(replyIn(refused(502, error(null, -32022)), 7)).toBeUndefined()
  })

  it("is, in the end, a 503's error under the request's own id, unless the server asks for another try", () => {
    expect(lastWordIn(refused(503, [error(6), error(7)]), 7)).toEqual(error(7))
    expect(lastWordIn(refused(503, result(7)), 7)).toBeUndefined()
    expect(lastWordIn(refused(503, error(7), { "retry-after": "1" }), 7)).toBeUndefined()
    expect(lastWordIn(refused(502, error(7)), 7)).toBeUndefined()
  })
})

describe("what is known of a call", () => {
  type Step = "sent" | "turnedAway" | "mayHaveRun" | "nextAttempt" | "nextRequest" | "not-run" | "unknown" | "answered"
  const after = (...steps: Array<Step>) => {
    const delivery = new Delivery()
    for (const step of steps)
      if (step === "not-run" || step === "unknown" || step === "answered") delivery.refused(step)
      else delivery[step]()
    return delivery
  }
  const known = ({ ofAttempt, ofCall, ofRequest }: Delivery) => [ofAttempt, ofRequest, ofCall]

  it.each<[Array<Step>]>([
    [[]],
    [["turnedAway"]],
    [["sent", "turnedAway"]],
    [["sent", "sent", "turnedAway"]],
    [["sent", "not-run"]],
    [["sent", "answered", "turnedAway"]],
    [["sent", "not-run", "nextAttempt"]],
    [["sent", "not-run", "nextRequest"]]
  ])("is not-run after %j", (steps) => expect(known(after(...steps))).toEqual(["not-run", "not-run", "not-run"]))

  it.each<[Array<Step>]>([
    [["sent"]],
    [["sent", "sent"]],
    [["sent", "answered"]],
    [["sent", "turnedAway", "sent"]],
    [["sent", "unknown", "not-run"]],
    [["mayHaveRun", "turnedAway", "turnedAway"]],
    [["mayHaveRun", "sent", "turnedAway"]]
  ])("is unknown after %j", (steps) => expect(known(after(...steps))).toEqual(["unknown", "unknown", "unknown"]))

  it("stays in doubt after an attempt that may have run, whatever becomes of later ones", () => {
    expect(known(after("sent", "nextAttempt"))).toEqual(["not-run", "unknown", "unknown"])
    expect(known(after("sent", "nextAttempt", "sent", "not-run", "nextAttempt"))).toEqual([
      "not-run",
      "unknown",
      "unknown"
    ])
  })

  it("lets a later round be sent again, though the call as a whole has begun", () => {
    expect(known(after("sent", "nextRequest"))).toEqual(["not-run", "not-run", "unknown"])
    expect(known(after("sent", "nextAttempt", "nextRequest", "nextRequest"))).toEqual(["not-run", "not-run", "unknown"])
    expect([after("sent").hasBegun, after("sent", "nextRequest").hasBegun]).toEqual([false, true])
  })

  it("is unknown while a call with the same key may have run", () => {
    expect(known(Object.assign(after(), { keyMayHaveRun: true }))).toEqual(["not-run", "not-run", "unknown"])
  })

  it("overrules what an error says of delivery, unless that is an answer", () => {
    const broken = (delivery: "not-run" | "unknown") => new Io({ message: "", reason: "broken", delivery })
    expect(after("sent").explain(broken("not-run")).delivery).toBe("unknown")
    expect(after().explain(broken("unknown")).delivery).toBe("not-run")
    expect(after("sent").explain(new RpcError({ message: "", code: 1, delivery: "answered" })).delivery).toBe(
      "answered"
    )
  })
})

describe("a second send", () => {
  it("may use a hint within its list's ttlMs, or if a listener was open before the list was asked for", () => {
    const hint = { repeatable: true, askedAt: 5, until: 100 }
    expect([isCurrent(hint, 99, undefined), isCurrent(hint, 100, undefined)]).toEqual([true, false])
    expect([4, 5, 6].map((listeningFrom) => isCurrent(hint, 100, listeningFrom))).toEqual([true, false, false])
  })

  it.each([
    ["not-run", "tools/call", false, false, "yes"],
    ["unknown", "tools/call", true, false, "yes"],
    ["unknown", "tools/call", false, true, "no"],
    ["unknown", "tools/call", undefined, true, "yes"],
    ["unknown", "tools/call", undefined, false, "no"],
    ["unknown", "tools/call", undefined, undefined, "if-hinted"],
    ["answered", "tools/call", undefined, false, "no"],
    ["unknown", "resources/read", undefined, undefined, "yes"],
    ["unknown", "resources/read", false, undefined, "no"],
    ["unknown", "vendor/charge", undefined, true, "no"]
  ] as const)("after %s, of %s with safe %s and hint %s: %s", (delivery, method, safe, repeatable, expected) =>
    expect(maySendAgain({ delivery, method, safe, repeatable })).toBe(expected)
  )
})
