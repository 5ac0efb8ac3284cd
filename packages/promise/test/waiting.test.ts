import { Effect } from "#test/effect"
import { getEventListeners } from "node:events"
import { describe, expect, it } from "vitest"
import { serve } from "./server.js"

describe.each(["session", "stateless"])("in the %s era", (era) => {
  it("a loop that is left loses nothing to the next", async () => {
    const chatty = {
      name: "chatty",
      run: (_, call) =>
        Effect.as(
          Effect.forEach([1, 2, 3], (n) => call.log("error", n)),
          "ok"
        )
    }
    const client = await (await serve({ era, tools: [chatty] })).open()
    await client.setLogLevel("error")
    await client.callTool("chatty")
    const heard = []
    while (heard.length < 3) {
      for await (const { params } of client.notifications()) {
        if (params.data === undefined) continue
        heard.push(params.data)
        break
      }
    }
    expect(heard).toEqual([1, 2, 3])
  })

  it("closing the client loses nothing that a subscription has queued", async () => {
    const chatty = {
      name: "chatty",
      run: (_, call) => Effect.as(Effect.andThen(call.log("error", 1), call.log("error", 2)), "ok")
    }
    const client = await (await serve({ era, tools: [chatty] })).open()
    await client.setLogLevel("error")
    const subscription = await client.subscribe()
    await client.callTool("chatty")
    await client.close()
    const heard = []
    for await (const { params } of subscription) if (params.data) heard.push(params.data)
    expect(heard).toEqual([1, 2])
  })

  it("the live tool list is current once the call that changed it has resolved", async () => {
    const { open, run, server } = await serve({ era })
    const unlock = () =>
      server.setTools([{ name: "unlocked" }]).pipe(Effect.andThen(Effect.sleep(100)), Effect.as("ok"))
    await run(server.setTools([{ name: "unlock", run: unlock }]))
    const client = await open()
    const live = await client.liveTools()
    await run(server.inject({ on: "tools/list", delay: 300 }))
    await client.callTool("unlock")
    expect(live.current).toMatchObject([{ name: "unlocked" }])
  })
})

it("calls under one signal share one listener, and leave none behind", async () => {
  const client = await (await serve({ tools: [{ name: "hang", run: () => Effect.never }] })).open()
  const controller = new AbortController()
  const { signal } = controller
  const calls = Array.from({ length: 50 }, () => client.callTool("hang", {}, { signal }).catch((reason) => reason))
  expect(getEventListeners(signal, "abort")).toHaveLength(1)
  controller.abort("enough")
  expect([new Set(await Promise.all(calls)), getEventListeners(signal, "abort")]).toEqual([new Set(["enough"]), []])
})

it("a token that never comes costs its call no more than the timeout", async () => {
  let hangs = false
  const client = await (await serve({})).open({ auth: { token: async () => (hangs ? new Promise(() => {}) : "t") } })
  hangs = true
  await expect(client.callTool("any", {}, { timeout: 50 })).rejects.toMatchObject({
    _tag: "Timeout",
    delivery: "not-run"
  })
})

it("another client of a session-era URL skips the probe", async () => {
  const { open, run, server } = await serve({ era: "session" })
  await open()
  await open()
  expect((await run(server.requests)).filter(({ method }) => method === "server/discover")).toHaveLength(1)
})
