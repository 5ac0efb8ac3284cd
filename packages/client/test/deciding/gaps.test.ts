import { describe, expect, it } from "vitest"
import { gapFor, type Loss } from "#internal/listener/gaps"

const declined = { _tag: "Declined", subject: "changes", cause: "No." } as const

describe("a gap", () => {
  it.each<Loss>([
    { _tag: "ListenerStopped", cause: "No." },
    { _tag: "ListenerUnattached" },
    { _tag: "ClosedWhileHeldBack" },
    { _tag: "ClosedUnread", dropped: 1 },
    { ...declined, final: true }
  ])("is final for $_tag, after which nothing comes", (loss) => expect(gapFor(loss).params.final).toBe(true))

  it.each<Loss>([
    { _tag: "ListenerDown", cause: "No." },
    { _tag: "Overflow", dropped: 1 },
    { ...declined, final: false }
  ])("is not final for $_tag, which may pass", (loss) => expect(gapFor(loss).params).not.toHaveProperty("final"))
})
