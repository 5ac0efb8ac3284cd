import { Result } from "#test/effect"
import { inspect } from "node:util"
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest"
import * as NodeWire from "../../src/NodeWire.js"
import { bypasses, fromEnvironment, parseProxy } from "../../src/wire/dialing/proxies.js"
import { build, listen, mirror, refusal, serve } from "./harness.js"
import { makeProxy } from "./proxy.js"
import { ca, identity, serveSecure, versions } from "./secure.js"

const startProxy = async (options?: Parameters<typeof makeProxy>[0]) => {
  const { seen, server } = makeProxy(options)
  return { ...(await listen(server)), seen }
}

describe("a proxy's address", () => {
  it.each([
    ["http://proxy.test:3128", "http://proxy.test:3128", undefined],
    [" proxy.test:3128/ ", "http://proxy.test:3128", undefined],
    ["HTTPS://Proxy.Test", "https://proxy.test", undefined],
    ["[::1]:8080", "http://[::1]:8080", undefined],
    ["me:pw@proxy.test:80", "http://proxy.test", "me:pw"],
    ["http://token@proxy.test", "http://proxy.test", "token:"],
    ["http://CORP%5Cme:p%40ss@proxy.test", "http://proxy.test", "CORP\\me:p@ss"],
    ["http://me@corp:p#s/s?100%@proxy.test", "http://proxy.test", "me@corp:p#s/s?100%"]
  ])("reads %j", (text, origin, pair) => {
    const { authorization, url } = Result.getOrThrow(parseProxy(text, "It"))
    expect([url.href, authorization]).toEqual([`${origin}/`, pair && `Basic ${btoa(pair)}`])
  })

  it.each(["socks5://me:SECRET@proxy.test", "http://me:SECRET@", "me:SECRET@proxy.test:port"])(
    "refuses %j without repeating it",
    async (proxy) => {
      const error = await refusal(NodeWire.layer({ proxy }))
      expect(error._tag).toBe("InvalidOption")
      expect(error.message).not.toContain("SECRET")
    }
  )
})

describe("the environment", () => {
  it.each([
    ["http://localhost:3000", "", true],
    ["http://app.localhost.", "", true],
    ["http://127.8.9.1", "", true],
    ["http://[::1]:3000", "", true],
    ["http://[::ffff:127.0.0.1]", "", true],
    ["http://0.0.0.0:3000", "", true],
    ["http://127.example.test", "", false],
    ["http://mcp.test", "", false],
    ["http://mcp.test", "*", true],
    ["http://mcp.test", "a.test, MCP.test", true],
    ["http://mcp.test", "a.test mcp.test", true],
    ["http://mcp.test", ".mcp.test", true],
    ["http://a.mcp.test", "mcp.test", true],
    ["http://a.mcp.test", "*.mcp.test", true],
    ["http://notmcp.test", "mcp.test", false],
    ["http://mcp.test", ",,.,", false],
    ["https://mcp.test", "mcp.test:443", true],
    ["http://mcp.test", "mcp.test:443", false],
    ["https://mcp.test", "https://mcp.test/", true],
    ["http://10.1.2.3", "10.0.0.0/8", true],
    ["http://11.1.2.3", "10.0.0.0/8", false],
    ["http://10.1.2.3", "10.1.*", true],
    ["http://10.1.2.3:81", "10.1.2.3:81", true],
    ["http://10.1.2.3", "2.3, 10.0.0.0/99, 10.0.0.0/x", false],
    ["http://[fd00::1]", "fd00::/8", true],
    ["http://[fd00::1]:81", "[fd00:0::1]:81", true]
  ])("%s with NO_PROXY=%j goes direct: %s", (url, noProxy, direct) => {
    expect(bypasses(new URL(url), noProxy)).toBe(direct)
  })

  it.each([
    [{ HTTPS_PROXY: "a", HTTP_PROXY: "b" }, "https", "a"],
    [{ HTTPS_PROXY: "a", HTTP_PROXY: "b" }, "http", "b"],
    [{ HTTPS_PROXY: "a", https_proxy: "b" }, "https", "b"],
    [{ HTTPS_PROXY: "a", https_proxy: "" }, "https", "a"],
    [{ HTTP_PROXY: "b" }, "https", undefined],
    [{ HTTP_PROXY: "b", all_proxy: "c" }, "https", "c"],
    [{ HTTP_PROXY: "b", ALL_PROXY: "socks5://c" }, "http", "b"],
    [{ ALL_PROXY: "c", NO_PROXY: "mcp.test" }, "http", undefined],
    [{ http_proxy: "b", no_proxy: "mcp.test" }, "http", undefined]
  ])("%j sends %s to %s", (env, scheme, host) => {
    const setting = fromEnvironment(env)(new URL(`${scheme}://mcp.test`))
    expect(setting && Result.getOrThrow(setting).url.host).toBe(host)
  })

  it("names ALL_PROXY where it cannot speak its scheme", () => {
    const setting = fromEnvironment({ ALL_PROXY: "socks5h://ann:secret@c" })(new URL("https://mcp.test"))
    expect(setting).toEqual(Result.fail(expect.stringMatching(/^ALL_PROXY names a socks5h proxy(?!.*secret)/)))
  })
})

describe("through a proxy", () => {
  beforeEach(() => {
    for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, "")
  })
  afterEach(() => void vi.unstubAllEnvs())

  it.each([
    ["http", "1.1"],
    ["https", "1.1"],
    ["https", "2.0"]
  ] as const)("tunnels every method to %s in HTTP/%s on one connection", async (scheme, version) => {
    const server = await (scheme === "http" ? serve(mirror) : serveSecure(version, mirror))
    const proxy = await startProxy({ credentials: "me:p@ss" })
    const { send } = await build(NodeWire.layer({ proxy: `me:p%40ss@127.0.0.1:${proxy.port}`, tls: { ca } }))
    for (const method of ["POST", "GET", "DELETE"] as const) {
      const { json } = await send(`${scheme}://mcp.test:${server.port}/mcp?a=1`, { method })
      expect(json).toMatchObject({ method, url: "/mcp?a=1" })
      expect(json.headers.host ?? json.headers[":authority"]).toBe(`mcp.test:${server.port}`)
      expect(json.headers).not.toHaveProperty("proxy-authorization")
    }
    expect(proxy.seen).toEqual([`CONNECT mcp.test:${server.port}`])
  })

  it.each(versions)("speaks TLS to the proxy, and HTTP/%s on TLS inside that", async (version) => {
    const server = await serveSecure(version, mirror)
    const proxy = await startProxy({ tls: identity })
    const { send } = await build(NodeWire.layer({ proxy: new URL(`https://127.0.0.1:${proxy.port}`), tls: { ca } }))
    expect((await send(`https://mcp.test:${server.port}/`)).json.method).toBe("GET")
  })

  it("hands a plain request whole to a proxy that will not tunnel, but never a secure one", async () => {
    const { port } = await serve(mirror)
    const proxy = await startProxy({ refuse: 403, credentials: "me:pw" })
    const { send } = await build(NodeWire.layer({ proxy: `me:pw@127.0.0.1:${proxy.port}` }))
    expect((await send(`http://mcp.test:${port}/a?b`, { method: "POST", body: "hi" })).json.body).toBe("hi")
    const { error } = await send(`https://mcp.test:${port}/`)
    expect(error).toMatchObject({ reason: "proxy", delivery: "not-run", message: expect.stringContaining("403") })
    const tunnel = `CONNECT mcp.test:${port}`
    expect(proxy.seen).toEqual([tunnel, `POST http://mcp.test:${port}/a?b`, tunnel])
  })

  it("takes the proxy from the environment, but not for loopback or when told not to", async () => {
    const server = await serve(mirror)
    const proxy = await startProxy()
    vi.stubEnv("http_proxy", `127.0.0.1:${proxy.port}`)
    const { send } = await build(NodeWire.layer())
    expect((await send(server.url)).json.method).toBe("GET")
    expect((await (await build(NodeWire.layer({ proxy: false }))).send(server.url)).json.method).toBe("GET")
    expect(proxy.seen).toEqual([])
    expect((await send(`http://mcp.test:${server.port}`)).json.method).toBe("GET")
    expect(proxy.seen).toHaveLength(1)
  })

  it("uses the option even for loopback, where a direct connection is at hand", async () => {
    const server = await serve(mirror)
    const proxy = await startProxy()
    vi.stubEnv("NO_PROXY", "*")
    await (await build(NodeWire.layer())).send(server.url)
    await (await build(NodeWire.layer({ proxy: proxy.url }))).send(server.url)
    expect(proxy.seen).toEqual([`CONNECT 127.0.0.1:${server.port}`])
  })

  it("lets a bad variable fail only the requests that would use it", async () => {
    const server = await serve(mirror)
    vi.stubEnv("HTTP_PROXY", "socks5://127.0.0.1:1")
    const { send } = await build(NodeWire.layer())
    expect((await send(server.url)).json.method).toBe("GET")
    const { error } = await send(`http://mcp.test:${server.port}`)
    expect(error).toMatchObject({ reason: "proxy", message: expect.stringContaining("HTTP_PROXY names a socks5") })
  })

  it("blames a proxy that refuses the password or is down, and does not show the password", async () => {
    const server = await serve(mirror)
    const proxy = await startProxy({ credentials: "me:right" })
    const { send } = await build(NodeWire.layer({ proxy: `http://me:SECRET@127.0.0.1:${proxy.port}` }))
    const refused = (await send(`${server.url}/?key=SECRET`)).error
    await proxy.stop()
    const down = (await send(`${server.url}/?key=SECRET`)).error
    expect(refused).toMatchObject({ reason: "proxy", delivery: "not-run", message: expect.stringContaining("407") })
    expect(down).toMatchObject({ reason: "proxy", code: "ECONNREFUSED", message: expect.stringContaining(proxy.url) })
    expect(inspect([refused, down], { depth: null })).not.toContain("SECRET")
    expect(server.accepted()).toBe(0)
  })
})
