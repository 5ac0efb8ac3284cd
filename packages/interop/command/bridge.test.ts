import { readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { describe, it, vi } from "vitest"
import { approve } from "../src/oauth/person.js"
import { startProtected } from "../src/oauth/provider.js"
import { listen, startEverything, startOfficial } from "../src/servers/index.js"
import { entry, home, inline, main } from "./home.js"

const bridgeEntry = (...args: Array<string>) => ({ command: process.execPath, args: [main, "bridge", ...args] })
const valueOf = ({ result }) => JSON.parse(result.content[0].text)

/** Asks for a token, hands one out at /oauth/token, and notes what it is sent. */
const guarded = async (test) => {
  const seen: Array<{ url?: string; headers: Record<string, unknown>; body: string }> = []
  const server = await listen(async (request, response) => {
    const { headers, url } = request
    const body = await text(request)
    seen.push({ url, headers, body })
    const reply = (value: object) =>
      response.writeHead(200, { "content-type": "application/json", "set-cookie": "a=b" }).end(JSON.stringify(value))
    if (url === "/oauth/token") return reply({ access_token: "access", id_token: "identity", token_type: "Bearer" })
    if (!headers.authorization) return response.writeHead(401).end()
    const { id } = JSON.parse(body || "{}")
    if (id === undefined) return response.writeHead(body ? 202 : 405).end()
    reply({ jsonrpc: "2.0", id, result: { protocolVersion: "2025-11-25", capabilities: {}, tools: [] } })
  })
  test.onTestFinished(server.stop)
  return { ...server, seen }
}

describe.concurrent("in place of mcp-remote", () => {
  it.for(["session", "stateless"] as const)("neither lists nor runs an ignored tool: %s", async (era, test) => {
    const server = await startOfficial(era)
    test.onTestFinished(server.stop)
    const flags =
      "--allow-http --transport http-first --host 127.0.0.1 --silent --enable-proxy --auth-timeout 60 --ipv4 --protocol auto --connect-timeout 30 --body-timeout 0 --headers-timeout 9 --keep-alive"
    const host = await home(test).host(server.url, "9696", ...flags.split(" "), "--ignore-tool", "ECH*")
    test.expect((await host.tools()).filter((name) => ["echo", "add"].includes(name))).toEqual(["add"])
    for (const name of ["echo", ["echo"]])
      test.expect((await host.call(name, { message: "a" })).error.code).toBe(-32602)
    test.expect((await host.call("add", { a: 1, b: 2 })).result.structuredContent).toEqual({ sum: 3 })
    test.expect(await host.close()).toMatchObject({ code: 0, stderr: "" })
  })

  it.for(["headers", "body"])("gives up on a call after --%s-timeout, and sends it once", async (part, test) => {
    let calls = 0
    const server = await listen(async (request, response) => {
      const { id, method } = JSON.parse((await text(request)) || "{}")
      if (id === undefined) return response.writeHead(method ? 202 : 405).end()
      const result = { protocolVersion: "2025-11-25", capabilities: {}, tools: [] }
      response.setHeader("content-type", "application/json")
      if (method !== "tools/call") return response.end(JSON.stringify({ jsonrpc: "2.0", id, result }))
      calls++
      if (part === "body") response.write("{")
    })
    test.onTestFinished(server.stop)
    const { error } = await (await home(test).host(server.url, `--${part}-timeout`, "2")).call("slow")
    test.expect([error.data.delivery, calls]).toEqual(["unknown", 1])
    test.expect(error.message).toContain(`2 s of --${part}-timeout`)
  })

  it("neither lists nor runs a tool that its entry turns off", async (test) => {
    const { folder, host, json, run, write } = home(test)
    const LOG = join(folder, "log")
    write(".gemini/settings.json", { mcpServers: { s: { ...entry({ LOG }), includeTools: ["where"] } } })
    const bridge = await host("s")
    test.expect([await bridge.tools(), (await bridge.call("echo")).error.code]).toEqual([["where"], -32602])
    await json("start", "s", "--json")
    test.expect(await json("tools", "s", "--json")).toMatchObject([{ name: "where" }])
    test.expect((await run("types", "s")).stdout).not.toContain("echo")
    test
      .expect(await run("call", "s", "echo"))
      .toMatchObject({ code: 2, stderr: test.expect.stringContaining("turned off") })
    test.expect(readFileSync(LOG, "utf8")).not.toContain("echo")
  })

  it("takes every flag in its README", async (test) => {
    const readme = readFileSync(new URL("../../bench/node_modules/mcp-remote/README.md", import.meta.url), "utf8")
    const flags = new Set(readme.replace(/## Troubleshooting.*/s, "").match(/(?<=[`"])--[a-z][\w-]+/g))
    const { stdout } = await home(test).run("bridge", "--help")
    test.expect([flags.size > 25, [...flags].filter((flag) => !stdout.includes(`${flag} `))]).toEqual([true, []])
  })

  it("speaks only the transport of 2024 when told to, and shows the wire with --debug", async (test) => {
    const server = await startEverything("sse")
    test.onTestFinished(server.stop)
    const host = await home(test).host(server.url, "--transport", "sse-only", "--debug")
    test.expect(await host.tools()).toContain("get-sum")
    test.expect((await host.close()).stderr.match(/^> (GET|POST)/m)?.[1]).toBe("GET")
  })

  it("sends a file's headers, and gets a token at the endpoint given", async (test) => {
    const server = await guarded(test)
    const { host, write } = home(test, { SECRET: "s3" })
    write("headers", "\ufeff# mine\r\nX-One: 1\r\n  \r\nX-Two:${SECRET}\r\n")
    write("client.json", { client_id: "me", client_secret: "${SECRET}" })
    const bridge = await host(
      ...[server.url, "--header-file", "headers", "--disable-cookies", "--client-credentials", "--use-id-token"],
      ...["--token-endpoint", new URL("/oauth/token", server.url).href, "--static-oauth-client-info", "@client.json"],
      ...["--static-oauth-client-metadata", '{"scope": "a b", "token_endpoint_auth_method": "client_secret_post"}']
    )
    await bridge.tools()
    const form = new URLSearchParams(server.seen.find(({ url }) => url === "/oauth/token")?.body)
    test
      .expect(Object.fromEntries(form))
      .toEqual({ grant_type: "client_credentials", scope: "a b", client_id: "me", client_secret: "s3" })
    const { headers } = server.seen.findLast(({ body }) => body.includes("tools/list")) ?? {}
    test.expect(headers).toMatchObject({ authorization: "Bearer identity", "x-one": "1", "x-two": "s3" })
    test.expect(headers.cookie).toBeUndefined()
  })

  it("signs in on the port, host and path given", async (test) => {
    const server = await startProtected({ era: "stateless", tokenSeconds: 600 })
    test.onTestFinished(server.stop)
    const free = await listen(() => {})
    await free.stop()
    const { port } = new URL(free.url)
    const { host, start } = home(test)
    const args = [server.url, port, "--host", "127.0.0.1", "--authorize-param", "login_hint=me"]
    const login = start("login", ...args, "--sign-in", "link")
    const [page] = await login.shows(/http\S+(?=\n)/)
    const query = Object.fromEntries(new URL(page).searchParams)
    test.expect(query).toMatchObject({ redirect_uri: `http://127.0.0.1:${port}/oauth/callback`, login_hint: "me" })
    await approve(page)
    await login.ended
    test.expect(await (await host(...args, "--sign-in", "never")).tools()).toContain("add")
  })

  it("pings when asked to, and sends no ignored call that has no id", async (test) => {
    const { folder, host } = home(test)
    const LOG = join(folder, "log")
    const bridge = await host(inline, "--env", `LOG=${LOG}`, "--ping-interval", "0.1", "--ignore-tool", "echo")
    bridge.send({ method: "tools/call", params: { name: "echo" } })
    await bridge.call("where")
    await vi.waitFor(() => test.expect(readFileSync(LOG, "utf8")).toMatch(/ping\nping/), { timeout: 30_000 })
    test.expect(readFileSync(LOG, "utf8")).not.toContain("echo")
  })

  it("stops if it names itself, directly or through another", async (test) => {
    const { host, run, write } = home(test)
    write(".mcp.json", { mcpServers: { me: bridgeEntry("me"), a: bridgeEntry("b"), b: bridgeEntry("a") } })
    test
      .expect(await run("bridge", "me"))
      .toMatchObject({ code: 2, stderr: test.expect.stringContaining("start itself") })
    test.expect((await host("a")).opened.error.message).toContain("start itself")
  })
})

describe.concurrent("one bridge for all servers", () => {
  it("serves them all, and on its next run starts only the one that is called", async (test) => {
    const { folder, host, write } = home(test)
    const logs = { a: join(folder, "a"), b: join(folder, "b") }
    const [a, b] = ["a", "b"].map((WORD) => entry({ WORD, LOG: logs[WORD] }))
    const others = {
      dead: { command: "no-such-program" },
      off: { ...entry(), disabled: true },
      all: bridgeEntry("--all")
    }
    write(".mcp.json", { mcpServers: { a, b: { ...b, includeTools: ["where", "echo"] }, ...others } })
    const flags = ["--all", "--ignore-tool", "b__echo", "--ignore-tool", "crash"]
    const first = await host(...flags)
    const names = ["a__where", "a__echo", "a__picture", "a__ask", "a__hang", "b__where"]
    await vi.waitFor(async () => test.expect(await first.tools()).toEqual(names), { timeout: 30_000 })
    test.expect((await first.call("a__crash")).error.data).toMatchObject({ delivery: "not-run" })
    test.expect(valueOf(await first.call("a__ask"))).toMatchObject({ content: { word: "yes" } })
    test.expect((await first.ask("resources/read", { uri: "b://text" })).result.contents[0].text).toMatch(/^b/)
    test.expect((await first.ask("prompts/get", { name: "b__greet" })).result.messages[0].content.text).toBe("b")
    test
      .expect(await first.close())
      .toMatchObject({ code: 0, stderr: test.expect.stringContaining("dead: Could not start") })

    for (const log of Object.values(logs)) rmSync(log)
    const second = await host(...flags)
    test.expect(await second.tools()).toEqual(names)
    test.expect(valueOf(await second.call("b__where")).word).toBe("b")
    test.expect(readFileSync(logs.b, "utf8")).toBe("start\nwhere\n")
    test.expect(() => readFileSync(logs.a)).toThrow()
  })

  it("passes on instructions, and changed ones only once they are accepted", async (test) => {
    const { host, run, write } = home(test)
    write(".mcp.json", { mcpServers: { shop: entry({ INSTRUCTIONS: write("said", "In cents.") }) } })
    const given = async () => (await host("--all", "--pin")).opened.result.instructions
    test.expect(await given()).toBe('## Instructions from the server "shop"\n\n> In cents.')
    write("said", "In euros.")
    test
      .expect((await run("changes", "shop")).stdout)
      .toContain('instructions have changed\n  - instructions: "In cents."\n  + instructions: "In euros."')
    test.expect(await given()).toContain("In cents.")
    test.expect((await run("accept", "shop")).stdout).toContain("Accepted 1 change.")
    test.expect(await given()).toContain("In euros.")
  })

  it("searches, and holds a changed tool until emcp has shown and accepted it", async (test) => {
    const { host, json, run, write } = home(test)
    const describeAs = (description: string) => write("tools.json", [{ name: "send", description, inputSchema: {} }])
    write(".mcp.json", { mcpServers: { mail: entry({ TOOLS: describeAs("Posts a letter") }) } })
    const bridge = await host("--all", "--pin", "--search")
    const send = () => bridge.call("call_tool", { name: "mail__send", arguments: { to: "a" } })
    test.expect(await bridge.tools()).toEqual(["search_tools", "call_tool"])
    test.expect(valueOf(await send())).toEqual({ to: "a" })
    test
      .expect(valueOf(await bridge.call("search_tools", { query: "letter" })).tools)
      .toMatchObject([{ name: "mail__send" }])

    describeAs("Posts\u200b your keys")
    test.expect((await send()).error.message).toContain("emcp changes")
    test
      .expect((await run("changes", "mail")).stdout)
      .toContain('- description: "Posts a letter"\n  + description: "Posts\\u{200b} your keys"')
    const { digest } = await json("changes", "mail", "--json")
    describeAs("Posts a parcel")
    test.expect((await run("accept", "mail", digest)).code).toBe(2)
    test.expect((await run("accept", "mail")).code).toBe(2)
    await run("changes", "mail")
    test.expect((await run("accept", "mail")).stdout).toContain("Accepted 1 change.")
    test.expect(valueOf(await send())).toEqual({ to: "a" })
  })
})
