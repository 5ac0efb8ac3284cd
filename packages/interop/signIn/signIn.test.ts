// `npm run test:sign-in`: a sign-in, a refresh and a revocation with default options, at real authorization servers.
import { connect, signOut } from "effect-mcp-client/promise"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { afterAll, beforeAll, describe, expect, it, type TestContext, vi } from "vitest"
import { approve } from "../src/oauth/person.js"
import { startProtected } from "../src/oauth/provider.js"
import { type PythonServer, startPython } from "../src/oauth/python.js"
import { sandbox } from "../test/cli/emcp.js"

vi.setConfig({ testTimeout: 120_000, hookTimeout: 660_000 })

// oidc-provider has much to say about its development defaults.
for (const level of ["info", "warn"] as const) vi.spyOn(console, level).mockReturnValue()

/** One way of using the client. It has no way to sign in but `signIn`. */
const users = {
  "the library": (test: TestContext, url: string) => {
    const file = join(sandbox(test).folder, "credentials.json")
    return {
      signIn: async () => (await connect(url, { oauth: { file, open: approve } })).close(),
      echo: async () => {
        const client = await connect(url, { oauth: { file, grant: "stored" } })
        const result = await client.callTool("echo", { message: "hi" }).finally(() => client.close())
        expect(result.content).toMatchObject([{ text: "Echo: hi" }])
      },
      signOut: async () => expect(await signOut(url, { oauth: { file } })).toBe("revoked")
    }
  },
  emcp: (test: TestContext, url: string) => {
    // With nothing on its PATH, `emcp login` finds no browser to start, and the test is the user.
    const { run, start } = sandbox(test, { PATH: "" })
    return {
      signIn: async () => {
        const login = start("login", url)
        await approve((await login.shows(/http\S+(?=\n)/))[0])
        expect(await login.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("Signed in") })
      },
      echo: async () => expect((await run("call", url, "echo", "message=hi")).stdout).toContain("Echo: hi"),
      signOut: async () => expect((await run("logout", url)).stdout).toContain("The tokens were revoked")
    }
  }
}

describe.each(["mcp", "fastmcp"] as const)("Python's %s", (framework) => {
  let server: PythonServer
  beforeAll(async () => void (server = await startPython(framework)))
  afterAll(() => server?.stop())

  it.for(Object.entries(users))("through %s", async ([, userOf], test) => {
    const user = userOf(test, server.url)
    await user.signIn()
    await user.echo()
    const [first = ""] = await server.list("refresh_tokens")
    await server.clear("access_tokens")
    await user.echo()
    expect(await server.list("refresh_tokens")).toEqual([expect.not.stringMatching(first)])

    for (const records of ["clients", "access_tokens", "refresh_tokens"] as const) await server.clear(records)
    await user.signIn()
    await user.echo()
    expect(await server.list("clients")).toHaveLength(1)

    await user.signOut()
    expect([await server.list("access_tokens"), await server.list("refresh_tokens")]).toEqual([[], []])
  })
})

it.for(Object.entries(users))("oidc-provider through %s", async ([, userOf], test) => {
  const server = await startProtected({ era: "session", tokenSeconds: 6 })
  test.onTestFinished(server.stop)
  const user = userOf(test, server.url)
  await user.signIn()
  await sleep(3100)
  await user.echo()
  await user.signOut()
  expect([...new Set(server.events)]).toEqual(["authorization_code", "refresh_token", "revoked"])
})
