import { NodeWire } from "effect-mcp-client/node"
import { connect } from "effect-mcp-client/promise"
import { type AddressFilter, barredAddress } from "effect-mcp-client/Wire"
import dns from "node:dns"
import { expect, it, onTestFinished, vi } from "vitest"
import { build, listen, mirror, serve } from "./harness.js"
import { makeProxy } from "./proxy.js"

/** Every name resolves to `addresses`, or with none is not found. */
const resolveTo = (...addresses: Array<string>) => {
  const found = addresses.map((address) => ({ address, family: 4 }))
  const answer = (_host: string, options: dns.LookupOptions, done: (...outcome: Array<unknown>) => void) =>
    setImmediate(() => (found[0] ? done(null, options.all ? found : found[0].address, 4) : done(new Error("no name"))))
  const lookup = vi.spyOn(dns, "lookup").mockImplementation(answer as never)
  onTestFinished(() => lookup.mockRestore())
  return lookup
}

const not = (barred: string): AddressFilter => ({ key: barred, admits: (address) => address !== barred })
const refused = { code: barredAddress, delivery: "not-run" }

it("connects to what its one lookup found", async () => {
  const [{ port }, { send }] = [await serve(mirror), await build(NodeWire.layer({ proxy: false }))]
  const lookup = resolveTo("127.0.0.1")
  const { json } = await send(`http://named.test:${port}/`, { addresses: not("127.0.0.2") })
  expect([json.headers.host, lookup.mock.calls.length]).toEqual([`named.test:${port}`, 1])
})

it("refuses a name with any barred address, and takes no connection that was made without the filter", async () => {
  const [{ accepted, port }, { send }] = [await serve(mirror), await build(NodeWire.layer({ proxy: false }))]
  resolveTo("127.0.0.1", "127.0.0.2")
  await send(`http://named.test:${port}/`)
  const { error } = await send(`http://named.test:${port}/`, { addresses: not("127.0.0.2") })
  expect([error, accepted()]).toMatchObject([refused, 1])
})

it("asks before it goes through a proxy, which decides when there is no answer", async () => {
  const { seen, server } = makeProxy()
  const [{ port }, proxy] = [await serve(mirror), await listen(server)]
  const { send } = await build(NodeWire.layer({ proxy: proxy.url }))
  const get = () => send(`http://named.test:${port}/`, { addresses: not("127.0.0.2") })
  resolveTo("127.0.0.2")
  expect([(await get()).error, seen]).toMatchObject([refused, []])
  resolveTo()
  expect((await get()).head?.status).toBe(200)
})

it("keeps OAuth from a public name that resolves to loopback", async () => {
  const inner = await serve(mirror)
  const { port } = await serve((request, response) =>
    request.method === "GET"
      ? response.end(JSON.stringify({ authorization_servers: [`https://auth.example.test:${inner.port}`] }))
      : response.writeHead(401, { "www-authenticate": "Bearer" }).end()
  )
  resolveTo("127.0.0.1")
  const oauth = { store: new Map(), unsafeAllowHttp: true }
  const connecting = connect(`http://mcp.example.test:${port}/mcp`, { oauth, proxy: false })
  await expect(connecting).rejects.toMatchObject({ code: "unsafe_address" })
  expect(inner.accepted()).toBe(0)
})
