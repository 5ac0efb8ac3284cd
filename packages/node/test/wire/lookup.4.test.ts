import { connect } from "effect-mcp-client/promise"
import { expect, it } from "vitest"
import { mirror, serve } from "./harness.js"
import { resolveTo } from "./names.js"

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
