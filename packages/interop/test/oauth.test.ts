import {
  beginSignIn,
  connect,
  finishSignIn,
  type OAuthOptions,
  signIn,
  signInStatus,
  signOut
} from "effect-mcp-client/promise"
import { exportJWK, exportPKCS8, generateKeyPair } from "jose"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { createInterface } from "node:readline"
import { setTimeout as sleep } from "node:timers/promises"
import { describe, it, type TestContext, vi } from "vitest"
import { approve } from "../src/oauth/person.js"
import { type ProtectedOptions, startProtected } from "../src/oauth/provider.js"
import { listen } from "../src/servers/index.js"

// The provider has much to say about its development defaults.
for (const level of ["info", "warn"] as const) vi.spyOn(console, level).mockReturnValue()

const setUp = async ({ onTestFinished }: TestContext, options: ProtectedOptions) => {
  const server = await startProtected(options)
  const folder = mkdtempSync(join(tmpdir(), "oauth-"))
  const file = join(folder, "credentials.json")
  onTestFinished(() => server.stop().then(() => rmSync(folder, { recursive: true })))

  const startWorker = (whenAsked: "approve" | "refuse" | "wait") => {
    const child = spawn(process.execPath, ["--import", "tsx", "src/oauth/worker.ts", server.url, file, whenAsked], {
      cwd: new URL("..", import.meta.url),
      stdio: ["pipe", "pipe", "inherit"]
    })
    const exit = once(child, "exit")
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
    const next = async () => (await lines.next()).value
    const kill = async () => void (child.kill("SIGKILL"), await exit)
    onTestFinished(kill)
    return {
      next,
      kill,
      call: (count: number) => (child.stdin.write(`${count}\n`), next()),
      finish: async () => (child.stdin.end(), (await exit)[0])
    }
  }
  const count = (event: string) => server.events.filter((seen) => seen === event).length
  return { server, file, startWorker, count }
}

const echo = async (url: string, oauth: OAuthOptions) => {
  const client = await connect(url, { oauth })
  return client.callTool("echo", { message: "hi" }).finally(() => client.close())
}
const echoed = { content: [{ text: "Echo: hi" }] }

describe.concurrent("with oidc-provider", () => {
  it("one sign-in serves a restart, then five processes across several rotations", async (test) => {
    const { count, file, server, startWorker } = await setUp(test, { era: "session", tokenSeconds: 4 })
    const first = startWorker("approve")
    test.expect([await first.next(), await first.next(), await first.finish()]).toEqual(["asked", "ready", 0])
    test.expect(statSync(file).mode & 0o777).toBe(0o600)

    const again = startWorker("refuse")
    test.expect([await again.next(), await again.call(1), await again.finish()]).toEqual(["ready", "answered 1", 0])

    const fleet = Array.from({ length: 5 }, () => startWorker("refuse"))
    const all = <A>(step: (worker: (typeof fleet)[0]) => Promise<A>) => Promise.all(fleet.map(step))
    test.expect(await all((worker) => worker.next())).toEqual(Array(5).fill("ready"))
    for (let round = 0; round < 3; round++) {
      const before = count("refresh_token")
      await sleep(4000)
      test.expect(await all((worker) => worker.call(50))).toEqual(Array(5).fill("answered 50"))
      test.expect(count("refresh_token")).toBeGreaterThan(before)
    }
    test.expect(await all((worker) => worker.finish())).toEqual(Array(5).fill(0))
    test.expect(server.events.filter((event) => event !== "refresh_token")).toEqual(["authorization_code"])
  }, 120_000)

  it("a process killed in a refresh, holding the lock, strands no other", async (test) => {
    const { file, server, startWorker } = await setUp(test, { era: "stateless", tokenSeconds: 4 })
    await echo(server.url, { file, open: approve })
    const [victim, ...others] = [startWorker("refuse"), startWorker("refuse"), startWorker("refuse")]
    await Promise.all([victim, ...others].map((worker) => worker.next()))
    const refreshing = server.holdTokenRequest()
    await sleep(2100)
    void victim.call(1)
    await refreshing
    await victim.kill()
    test.expect(readdirSync(dirname(file)).filter((name) => name.endsWith(".lock"))).toHaveLength(1)
    test.expect(await Promise.all(others.map((worker) => worker.call(5)))).toEqual(["answered 5", "answered 5"])
    test.expect(server.events.filter((event) => event !== "refresh_token")).toEqual(["authorization_code"])
  }, 120_000)

  it("a sign-in whose owner is killed passes to the next process", async (test) => {
    const { file, server, startWorker } = await setUp(test, { era: "stateless", tokenSeconds: 600 })
    const owner = startWorker("wait")
    test.expect(await owner.next()).toBe("asked")
    await owner.kill()
    const both = [1, 2].map(() => echo(server.url, { file, open: approve }))
    test.expect(await Promise.all(both)).toMatchObject([echoed, echoed])
    test.expect(server.events).toEqual(["authorization_code"])
  }, 120_000)

  it("DPoP with nonces lasts through a restart and a refresh", async (test) => {
    const { count, file, server } = await setUp(test, { era: "stateless", tokenSeconds: 4 })
    await echo(server.url, { file, open: approve, dpop: true })
    await sleep(2100)
    test.expect(await echo(server.url, { file, grant: "stored" })).toMatchObject(echoed)
    test.expect([[...server.schemes], count("refresh_token") > 0]).toEqual([["DPoP"], true])
  })

  it("a device code signs in, and signing out revokes it", async (test) => {
    const { file, server } = await setUp(test, { era: "session", tokenSeconds: 600 })
    const onCode = (code: { verificationUriComplete?: string | undefined }) => approve(code.verificationUriComplete!)
    test.expect(await signIn(server.url, { oauth: { file, grant: "device_code", onCode } })).toMatchObject({
      signedIn: true,
      refreshable: true
    })
    test.expect(await echo(server.url, { file, grant: "stored" })).toMatchObject(echoed)
    test.expect(await signOut(server.url, { oauth: { file } })).toBe("revoked")
    test.expect(server.events).toEqual(["urn:ietf:params:oauth:grant-type:device_code", "revoked"])
    await test.expect(echo(server.url, { file, grant: "stored" })).rejects.toMatchObject({
      _tag: "Authorization",
      code: "sign_in_required"
    })
  })

  it("a web application signs in through its own store and lock, and leaves no file", async (test) => {
    const { file, server } = await setUp(test, { era: "stateless", tokenSeconds: 600 })
    const entries = new Map<string, string>()
    const locks: Array<string> = []
    const lock = async (name: string) => (locks.push(`+${name}`), () => locks.push(`-${name}`))
    const oauth = { grant: "stored", account: "a", file, store: Object.assign(entries, { lock }) } as const
    const app = await listen((request, response) => {
      void finishSignIn(server.url, request.url!, { oauth }).finally(() => response.end())
    })
    test.onTestFinished(app.stop)
    await approve(await beginSignIn(server.url, app.url, { oauth }))
    test.expect(await echo(server.url, oauth)).toMatchObject(echoed)
    test.expect(await signInStatus(server.url, { oauth })).toMatchObject({ signedIn: true, scopes: ["mcp"] })
    test.expect(await signInStatus(server.url, { oauth: { ...oauth, account: "b" } })).toEqual({ signedIn: false })
    test.expect(locks.map((entry) => entry[0]).join("")).toBe("+-+-+-")
    test.expect(readdirSync(dirname(file))).toEqual([])
  })

  it("clients that share a Map sign in once", async (test) => {
    const { server } = await setUp(test, { era: "stateless", tokenSeconds: 600 })
    const store = new Map<string, string>()
    await Promise.all([1, 2, 3].map(() => echo(server.url, { store, open: approve })))
    test.expect(server.events).toEqual(["authorization_code"])
  })

  it("client credentials work with a secret and with a key, and a wrong secret is named and not shown", async (test) => {
    const { privateKey, publicKey } = await generateKeyPair("RS256", { extractable: true })
    const machine = { grant_types: ["client_credentials"], response_types: [], redirect_uris: [] }
    const { server } = await setUp(test, {
      era: "stateless",
      tokenSeconds: 600,
      clients: [
        { ...machine, client_id: "by-secret", client_secret: "a+b c:d%" },
        {
          ...machine,
          client_id: "by-key",
          token_endpoint_auth_method: "private_key_jwt",
          jwks: { keys: [await exportJWK(publicKey)] }
        }
      ]
    })
    const as = (client: { id: string; secret?: string; privateKey?: string }) =>
      echo(server.url, { grant: "client_credentials", client })
    test.expect(await as({ id: "by-secret", secret: "a+b c:d%" })).toMatchObject(echoed)
    test.expect(await as({ id: "by-key", privateKey: await exportPKCS8(privateKey) })).toMatchObject(echoed)
    await test.expect(as({ id: "by-secret", secret: "MARKER" })).rejects.toMatchObject({
      code: "invalid_client",
      message: test.expect.not.stringContaining("MARKER")
    })
  })
})

it.for([
  [{ oauth: true, auth: { token: "t" } }, "not both"],
  [{ auth: "a token" }, "auth must be { token }"],
  [{ auth: { bearer: "a token" } }, "auth must be { token }"],
  [{ oauth: { requireAccount: true } }, "`account` is missing"],
  [{ oauth: true, account: undefined }, "`account` is missing"],
  [{ oauth: { account: undefined }, account: "ann" }, "`account` is missing"],
  [{ oauth: { grant: "password" } }, "must be authorization_code"],
  [{ oauth: { grant: "client_credentials" } }, "`oauth.client`"],
  [{ oauth: { grant: "jwt_bearer", client: { id: "a" } } }, "`oauth.assertion`"]
] as const)("the options %j are refused before any request", async ([options, message], { expect, onTestFinished }) => {
  const requests: Array<unknown> = []
  const server = await listen((request, response) => (requests.push(request.url), response.end()))
  onTestFinished(server.stop)
  const refusal = { _tag: "InvalidOption", message: expect.stringContaining(message) }
  await expect(connect(server.url, options as object)).rejects.toMatchObject(refusal)
  expect(requests).toEqual([])
})

it.for([
  ["acount", "Did you mean `account`?"],
  ["expectedIssuer", "Did you mean `issuer`?"],
  ["scope", "Did you mean `scopes`?"],
  ["clientId", "Did you mean `client.id`?"],
  ["redirect_url", "Did you mean `redirectUri`?"],
  ["label", "The options are account,"]
] as const)("the key %s of `oauth` is refused", async ([key, hint], { expect }) => {
  const oauth = { store: new Map(), [key]: "ours" }
  await expect(signInStatus("https://mcp.example.com/mcp", { oauth })).rejects.toMatchObject({
    _tag: "InvalidOption",
    message: expect.stringContaining(`\`oauth.${key}\` is not an option. ${hint}`)
  })
})

it("a token that is no string is named by its type, and not shown", async ({ expect, onTestFinished }) => {
  const server = await listen((_, response) => response.end())
  onTestFinished(server.stop)
  const auth: object = { auth: { token: () => ({ access_token: "MARKER" }) } }
  await expect(connect(server.url, auth)).rejects.toMatchObject({
    _tag: "Authorization",
    message: "Could not get a token: auth.token must give a string, not a value of type object"
  })
})

it("a damaged credential file has its code, and outlasts a sign-out", async ({ expect, onTestFinished }) => {
  const server = await listen((_, response) => response.end())
  const file = join(mkdtempSync(join(tmpdir(), "oauth-")), "credentials.json")
  onTestFinished(() => (rmSync(dirname(file), { recursive: true }), server.stop()))
  writeFileSync(file, "{")
  const message = expect.stringContaining(`credentials (${file}): the file is damaged`)
  for (const use of [connect, signOut]) {
    await expect(use(server.url, { oauth: { file } })).rejects.toMatchObject({ code: "damaged_credentials", message })
  }
  expect(readFileSync(file, "utf8")).toBe("{")
})
