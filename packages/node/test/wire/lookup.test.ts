import { NodeWire } from "effect-mcp-client/node"
import { type AddressFilter, barredAddress } from "effect-mcp-client/Wire"
import { expect, it } from "vitest"
import { build, listen, mirror, serve } from "./harness.js"
import { resolveTo } from "./names.js"
import { makeProxy } from "./proxy.js"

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
