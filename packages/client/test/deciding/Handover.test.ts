import { describe, expect, it } from "vitest"
import { Handover } from "#internal/listener/Handover"

/** Plays steps such as `old a`, `new a` and `ack`, while `gone` is left out. Gives what is handed on, and any gap. */
const play = (steps: string) => {
  const handover = new Handover(new Set(["gone"]))
  const seen = steps.split(", ").flatMap((step) => {
    const [stream, uri] = step.split(" ")
    if (stream === "ack") return (handover.acknowledge(), [])
    const event = {
      jsonrpc: "2.0",
      method: "notifications/resources/updated",
      params: { uri, _meta: { stream } }
    } as const
    return (stream === "old" ? handover.fromOld(event) : handover.fromNew(event)) ? [uri] : []
  })
  return handover.isExact ? seen : [...seen, "gap"]
}

describe("two streams that are open at once", () => {
  it.each([
    ["an event that comes on both, once", "ack, old a, new a, new b, old b", ["a", "b"]],
    ["an event that happened twice, twice", "ack, old a, old a, new a, new a", ["a", "a"]],
    ["what the old one alone had before the new one was acknowledged", "old a, ack", ["a"]],
    ["what the new one alone has", "ack, new a", ["a"]],
    ["no gap for a later event like one that both have brought", "new a, old a, ack, new a", ["a", "a"]],
    ["nothing of a resource that is no longer wanted", "ack, old gone", []],
    ["a gap if the new one has yet to bring its copy", "ack, old a", ["a", "gap"]],
    ["a gap if a copy may have been an event of its own", "old a, ack, new a, new b", ["a", "b", "gap"]]
  ])("give %s", (_, steps, expected) => expect(play(steps)).toEqual(expected))

  it("keep nothing of an event whose copy has come", () => {
    const handover = new Handover(new Set())
    const event = { jsonrpc: "2.0", method: "notifications/tools/list_changed" } as const
    handover.acknowledge()
    handover.fromOld(event)
    handover.fromNew(event)
    expect(handover["lead"].size).toBe(0)
  })
})
