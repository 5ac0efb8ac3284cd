// Skills and Events against the official server's own. packages/client/test/extensions has the faults and the clock.
import { connect, isGap, makeWebhookSecret, verifyWebhook } from "effect-mcp-client/promise"
import type { EventItem, WebhookDelivery } from "effect-mcp-client/promise"
import { buffer } from "node:stream/consumers"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { run } from "../../src/run.js"
import { startExtensions } from "../../src/servers/extensions.js"
import { listen } from "../../src/servers/listen.js"
import { started } from "../servers/support.js"

const pdf =
  "---\r\nname: pdf\r\ndescription: >\r\n  Fills in\r\n  forms\r\nmetadata: { since: 2024-01-01, v: '1.0' }\r\n---\r\nHé\r\n"

const setUp = async (receiver = "http://127.0.0.1:1") => {
  const files = {
    "pdf/SKILL.md": pdf,
    "pdf/references/tax forms.md": "Forms",
    "pdf/logo.png": new Uint8Array([0x89, 0xff, 0]),
    "acme/git/SKILL.md": "---\nname: git\ndescription: Commits\n---\n"
  }
  const server = await started(startExtensions(files, receiver))
  const gaps: Array<unknown> = []
  const client = await connect(server.url, { onNotification: (one) => isGap(one) && gaps.push(one) })
  onTestFinished(() => client.close())
  const emit = async (from: number, to: number) => {
    for (let n = from; n <= to; n++) await server.ticks.emit({ data: { n } })
  }
  return { client, emit, files, gaps, server }
}

describe("skills", () => {
  it("lists every page without reading a file, and reads text and bytes by their paths", async () => {
    const { client, server } = await setUp()
    expect((await client.listSkills()).map(({ frontmatter }) => frontmatter.name).sort()).toEqual(["git", "pdf"])
    const skill = await client.getSkill("skill://pdf/SKILL.md")
    expect(server.seen.filter((line) => line.startsWith("resources/read"))).toEqual([])
    expect((await client.readSkill(skill)).text).toBe(pdf)
    for (const path of ["references/tax forms.md", "./references/tax%20forms.md", "x/../references/tax forms.md"]) {
      expect((await client.readSkill(JSON.parse(JSON.stringify(skill)), path)).text).toBe("Forms")
    }
    expect([...(await client.readSkill(skill, "logo.png")).bytes]).toEqual([0x89, 0xff, 0])
    await expect(client.readSkill(skill, "../acme/git/SKILL.md")).rejects.toMatchObject({ _tag: "InvalidOption" })
    await expect(client.getSkill("skill://none/SKILL.md")).rejects.toMatchObject({ code: -32602 })
  })

  it("refuses a file that has changed, until the skill is got again", async () => {
    const { client, files, server } = await setUp()
    const skill = await client.getSkill("skill://pdf/SKILL.md")
    files["pdf/SKILL.md"] = pdf.replace("H", "J")
    await server.reload()
    await expect(client.readSkill(skill)).rejects.toThrow(/another digest/)
    expect((await client.readSkill(await client.getSkill(skill.uri))).text).toContain("Jé")
  })
})

/** Reads `count` items that are no checkpoints, and runs `begun` at the first item of any kind. */
const read = async (items: AsyncIterable<EventItem>, count: number, begun?: () => Promise<unknown>) => {
  const found: Array<EventItem> = []
  for await (const item of items) {
    await begun?.()
    begun = undefined
    if (item._tag !== "Checkpoint" && found.push(item) === count) break
  }
  return { shown: found.map((item) => (item._tag === "Event" ? item.data.n : item._tag)), cursor: found.at(-1)?.cursor }
}

describe.each(["push", "poll"] as const)("events by %s", (mode) => {
  const options = { mode, minPollInterval: 5 }
  const args = { region: "Zürich" }

  it("goes on from a saved cursor with none lost or repeated, and tells of truncation", async () => {
    const { client, emit, gaps, server } = await setUp()
    const first = await read(client.events("tick", args, options), 2, () => emit(1, 5))
    expect(first.shown).toEqual([1, 2])
    const cursor = JSON.parse(JSON.stringify(first.cursor))
    const second = await read(client.events("tick", args, { ...options, cursor }), 3)
    expect(second.shown).toEqual([3, 4, 5])
    await emit(6, 40)
    expect((await read(client.events("tick", args, { ...options, cursor: second.cursor }), 1)).shown).toEqual(["Gap"])
    expect(server.seen).toContain(`events/${mode === "push" ? "stream" : "poll"} tick`)
    expect(gaps).toEqual([])
  })

  it("fails when the event is removed", async () => {
    const { client, server } = await setUp()
    const reading = read(client.events("tick", args, options), 1, async () => server.ticks.remove())
    await expect(reading).rejects.toMatchObject({ _tag: "RpcError", code: -32023 })
  })

  it("ends when the client closes, and rejects when its signal aborts", async () => {
    const { client } = await setUp()
    const controller = new AbortController()
    const abort = async () => void setTimeout(() => controller.abort("enough"), 5)
    await expect(read(client.events("tick", {}, { ...options, signal: controller.signal }), 1, abort)).rejects.toBe(
      "enough"
    )
    expect((await read(client.events("tick", {}, options), 1, () => client.close())).shown).toEqual([])
  })
})

it("lists the events, and names them when asked for another", async () => {
  const { client } = await setUp()
  expect(await client.listEvents()).toMatchObject([{ name: "tick" }])
  await expect(read(client.events("tock"), 1)).rejects.toThrow(`no event "tock". It has tick.`)
})

it("subscribes a webhook, verifies what is posted to it, and unsubscribes", async () => {
  const secret = await makeWebhookSecret()
  const deliveries: Array<WebhookDelivery> = []
  const { url } = await started(
    listen(async (request, response) => {
      const delivery = await verifyWebhook(secret, { headers: request.headers, body: await buffer(request) })
      deliveries.push(delivery)
      response.end(JSON.stringify(delivery._tag === "Verification" ? { challenge: delivery.challenge } : {}))
    })
  )
  const { client, emit, server } = await setUp(url)
  const args = { region: "north" }
  const { cursor, id } = await client.subscribeWebhook("tick", args, { url, secret, ttl: 300_000 })
  await emit(1, 1)
  await vi.waitFor(
    () => expect(deliveries.at(-1)).toMatchObject({ _tag: "Event", subscriptionId: id, data: { n: 1 } }),
    5_000
  )
  expect(await client.subscribeWebhook("tick", args, { url, secret, cursor })).toMatchObject({ id, truncated: false })
  await client.unsubscribeWebhook("tick", args, { url })
  await client.unsubscribeWebhook("tick", args, { url })
  expect(server.seen).toContain("events/unsubscribe tick")
  await client.subscribeWebhook("tick", {}, { url, secret })
  server.ticks.remove()
  await vi.waitFor(
    () => expect(deliveries.at(-1)).toMatchObject({ _tag: "Terminated", error: { code: -32023 } }),
    5_000
  )
})

it.for(["promise", "web"])(
  "loads the parser, the validator and the events of /%s where eval is forbidden",
  async (entry) => {
    const { server } = await setUp()
    const program = `
    import { connect } from "effect-mcp-client/${entry}"
    const client = await connect(process.argv[1], { checkOutput: true })
    const { text } = await client.readSkill(await client.getSkill("skill://pdf/SKILL.md"))
    const { structuredContent } = await client.callTool("forecast")
    for await (const item of client.events("tick")) {
      console.log(text.length, structuredContent.celsius, item._tag)
      break
    }
    await client.close()`
    const args = ["--disallow-code-generation-from-strings", "--input-type=module", "--eval", program, server.url]
    expect(await run(process.execPath, args, { cwd: new URL("../..", import.meta.url) })).toContain(
      `${pdf.length} 3 Checkpoint`
    )
    expect(server.seen).toContain("tools/list")
  }
)
