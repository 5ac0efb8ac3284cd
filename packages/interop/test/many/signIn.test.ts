import { clientPool, connectAll, signIn, signOut } from "effect-mcp-client/promise"
import { expect, it, onTestFinished, vi } from "vitest"
import { approve } from "../../src/oauth/person.js"
import { startProtected } from "../../src/oauth/provider.js"

// The provider has much to say about its development defaults.
for (const level of ["info", "warn"] as const) vi.spyOn(console, level).mockReturnValue()

const setUp = async () => {
  const { stop, url } = await startProtected({})
  onTestFinished(stop)
  const store = new Map<string, string>()
  const as = (account: string) => ({ oauth: { account, store, open: approve } })
  return { url, as, stored: { grant: "stored", store } as const }
}

it("a server that needs a sign-in joins once its own account has signed in", async () => {
  const { as, stored: oauth, url } = await setUp()
  const mcpServers = { ann: { url, oauth, account: "ann" }, bob: { url, oauth, account: "bob" } }
  const servers = await connectAll({ mcpServers }, { wait: 30_000 })
  onTestFinished(servers.close)
  expect(servers.status.ann).toMatchObject({ _tag: "SignInRequired", cause: { code: "sign_in_required" } })
  await signIn(url, as("ann"))
  for await (const { ann } of servers.statusChanges()) if (ann?._tag === "Connected") break
  expect(await servers.callTool("ann__echo", { message: "hi" })).toMatchObject({ content: [{ text: "Echo: hi" }] })
  expect(servers.status.bob?._tag).toBe("SignInRequired")
})

it("a pool drops the client of an account that signs out, there or elsewhere", async () => {
  const { as, stored: oauth, url } = await setUp()
  const pool = await clientPool({ options: () => ({ oauth }) })
  onTestFinished(pool.close)
  const ping = (account: string) => pool.use({ account, url }, (client) => client.ping())
  for (const account of ["ann", "bob"]) await signIn(url, as(account)).then(() => ping(account))
  expect(await pool.signOut({ account: "ann", url })).toBe("revoked")
  await expect(ping("ann")).rejects.toMatchObject({ code: "sign_in_required" })
  await ping("bob")
  expect(pool.size).toBe(1)
  await signOut(url, as("bob"))
  await expect(ping("bob")).rejects.toMatchObject({ code: "sign_in_required" })
  expect(pool.size).toBe(0)
})

it("two entries with one URL are each told which account to sign in", async () => {
  const { as, stored: oauth, url } = await setUp()
  await signIn(url, { oauth: { store: oauth.store, open: approve } })
  await signIn(url, as("entry:work"))
  const servers = await connectAll({ mcpServers: { work: { url, oauth }, home: { url, oauth } } }, { wait: 30_000 })
  onTestFinished(servers.close)
  expect(servers.status).toMatchObject({
    work: { _tag: "Connected" },
    home: { _tag: "SignInRequired", cause: { message: expect.stringContaining('"entry:home"') } }
  })
})

it("a pool's options cannot take its account away", async () => {
  const { as, stored: oauth, url } = await setUp()
  await signIn(url, { account: "ann", oauth: { store: oauth.store, open: approve } })
  await signIn(url, as("shared"))
  const ping = async (account: string, own: string | undefined) => {
    const pool = await clientPool({ options: () => ({ oauth: { ...oauth, account: own } }) })
    return pool.use({ account, url }, (client) => client.ping()).finally(pool.close)
  }
  await ping("ann", undefined)
  await expect(ping("bob", undefined)).rejects.toMatchObject({ code: "sign_in_required" })
  await expect(ping("bob", "shared")).rejects.toMatchObject({ _tag: "InvalidOption" })
})
