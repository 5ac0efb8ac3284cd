// What the facade adds to the client. The suites in servers/ run the client's own members through it.
import { type Client, connect, isMcpError, type Options } from "effect-mcp-client/promise"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { type Era, listen, makeOfficialHandler, startOfficial } from "../src/servers/index.js"
import { eventually, started, textOf } from "./servers/support.js"

const setUp = async (options?: Options, era: Era = "session") => {
  const { seen, url } = await started(startOfficial(era))
  const client = await connect(url, options)
  onTestFinished(() => client.close())
  return { client, seen, url }
}

const fail = (): never => {
  throw new Error("Broken callback")
}

describe("a signal", () => {
  it("that has aborted already sends nothing", async () => {
    const { client, seen, url } = await setUp({}, "stateless")
    const signal = AbortSignal.abort("too late")
    const calls = [connect(url, { signal }), client.callTool("echo", {}, { signal }), client.subscribe({ signal })]
    expect(await Promise.all(calls.map((call) => call.catch((reason) => reason)))).toEqual(Array(3).fill("too late"))
    expect(seen.map(({ method }) => method)).toEqual(["server/discover"])
  })

  it("ends connecting, and frees its socket", async () => {
    const controller = new AbortController()
    const left = vi.fn()
    const silent = await started(listen((_, response) => (response.on("close", left), controller.abort("enough"))))
    await expect(connect(silent.url, { signal: controller.signal })).rejects.toBe("enough")
    await eventually(() => left.mock.calls).toHaveLength(1)
  })

  it("has no hold on a client that has connected", async () => {
    const controller = new AbortController()
    const { client } = await setUp({ signal: controller.signal })
    controller.abort()
    expect(textOf(await client.callTool("echo", { message: "still" }))).toBe("Echo: still")
  })
})

describe("a callback", () => {
  it.for([fail, async () => fail()])("that fails is a warning, and is called again (%#)", async (callback) => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {})
    onTestFinished(() => warn.mockRestore())
    const { client } = await setUp({ onNotification: callback, onStateChange: callback })
    expect(textOf(await client.callTool("count", { to: 2 }, { onProgress: callback }))).toBe("Counted to 2")
    await client.callTool("log")
    // One state, two reports of progress and three log messages.
    await eventually(() => warn.mock.calls.map((call) => String(call.at(-1)))).toEqual(
      Array(6).fill("Error: Broken callback")
    )
  })

  it.for([
    { tool: "ask-form", options: { onElicit: fail }, says: "Broken callback" },
    { tool: "ask-form", options: { onElicit: () => {} }, says: "onElicit must give" },
    { tool: "ask-model", options: { onSample: async () => "Hello" }, says: "onSample must give" },
    { tool: "ask-roots", options: { onListRoots: () => ({ roots: [] }) }, says: "onListRoots must give" }
  ])("that cannot answer fails the call with: $says", async ({ options, says, tool }) => {
    const { client } = await setUp(options as Options, "stateless")
    await expect(client.callTool(tool)).rejects.toMatchObject({ code: -32603, message: expect.stringContaining(says) })
  })
})

it("ends the session once however it is closed, and fails what is pending", async () => {
  const { client, seen } = await setUp()
  const pending = client.callTool("wait", {}, { signal: new AbortController().signal }).catch((error) => error)
  await eventually(() => seen.map(({ method }) => method)).toContain("tools/call")
  await Promise.all([client[Symbol.asyncDispose](), client.close()])
  await client.close()
  expect(await pending).toSatisfy(isMcpError)
  expect(await pending).toMatchObject({ _tag: "Io", reason: "closed", delivery: "unknown" })
  expect([client.state, seen.filter(({ verb }) => verb === "DELETE").length]).toEqual([{ _tag: "Closed" }, 1])
})

describe("auth", () => {
  const guarded = async (accepted: { token: string }) => {
    const { close, handle } = makeOfficialHandler("stateless")
    onTestFinished(close)
    const { url } = await started(
      listen((request, response) =>
        request.headers.authorization === `Bearer ${accepted.token}`
          ? handle(request, response)
          : response.writeHead(401, { "www-authenticate": "Bearer realm=test" }).end()
      )
    )
    return url
  }

  it("refreshes once for all the calls that were turned down", async () => {
    const accepted = { token: "first" }
    let token = "first"
    const refresh = vi.fn(async () => void (token = "second"))
    const client = await connect(await guarded(accepted), { auth: { token: async () => token, refresh } })
    onTestFinished(() => client.close())
    accepted.token = "second"
    const results = await Promise.all(["a", "b", "c"].map((message) => client.callTool("echo", { message })))
    expect(results.map(textOf)).toEqual(["Echo: a", "Echo: b", "Echo: c"])
    expect(refresh.mock.calls).toMatchObject([[{ status: 401, headers: { "www-authenticate": "Bearer realm=test" } }]])
  })

  it.for([
    { auth: { token: "wrong" }, _tag: "Refused", says: "401" },
    { auth: { token: fail }, _tag: "Authorization", says: "get a token: Broken callback" },
    { auth: { token: "wrong", refresh: fail }, _tag: "Authorization", says: "refresh the token: Broken callback" }
  ])("fails with $_tag: $says", async ({ _tag, auth, says }) => {
    await expect(connect(await guarded({ token: "right" }), { auth })).rejects.toMatchObject({
      _tag,
      delivery: "not-run",
      message: expect.stringContaining(says)
    })
  })
})

it("names the mistake of a caller without types, and sends nothing", async () => {
  const { client, seen, url } = await setUp({}, "stateless")
  const call = (member: keyof Client, ...args: Array<unknown>) => Reflect.apply(client[member] as never, client, args)
  const mistakes: Array<readonly [unknown, RegExp]> = [
    [connect({ url } as never), /connect\(url, options\)/],
    [connect(url, { onElicit: true } as never), /onElicit must be a function/],
    [connect(url, { retry: 3 } as never), /retry must be an object/],
    [call("callTool", "echo", `{"message":"hi"}`), /second argument is an object/],
    ...(["callTool", "startTool", "getPrompt", "readResource", "subscribeResource", "request", "notify"] as const).map(
      (member) => [call(member, { name: "echo" }), new RegExp(`^Write ${member}\\(.*first argument`)] as const
    )
  ]
  await Promise.all(
    mistakes.map(([outcome, says]) =>
      expect(outcome).rejects.toMatchObject({ delivery: "not-run", message: expect.stringMatching(says) })
    )
  )
  expect(seen.map(({ method }) => method)).toEqual(["server/discover"])
})
