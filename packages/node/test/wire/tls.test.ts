import { Effect } from "#test/effect"
import { createPrivateKey } from "node:crypto"
import type { RequestListener } from "node:http"
import type { SecureServerOptions as ServerOptions } from "node:http2"
import { join } from "node:path"
import type { TLSSocket } from "node:tls"
import { describe, expect, it } from "vitest"
import * as NodeWire from "../../src/NodeWire.js"
import { contexts } from "../../src/wire/dialing/tls.js"
import { type Identity, makeAuthority } from "./certificates.js"
import { build, mirror, refusal, serve, tempDir } from "./harness.js"
import { authority, ca, identity as serverIdentity, serveSecure, versions } from "./secure.js"

const stranger = makeAuthority("Another CA")
const alice = authority.client("alice")
const carol = authority.client("carol")
const mutual = { ca, requestCert: true }
const locked = createPrivateKey(alice.key).export({
  type: "pkcs8",
  format: "pem",
  cipher: "aes-256-cbc",
  passphrase: "pw"
})

const sendWith = async (tls: NodeWire.TlsOptions | undefined, url: string) =>
  (await build(NodeWire.layer({ tls }))).send(url)

describe.each(versions)("in HTTP/%s", (version) => {
  /** Answers with the client's name, the server name that it asked for, and whether it resumed a session. */
  const secure = async (options?: ServerOptions, path?: string) => {
    const tell: RequestListener = (request, response) => {
      const socket = request.socket as TLSSocket & { servername: string | false }
      const client = socket.getPeerCertificate().subject?.CN
      response.end(JSON.stringify({ client, servername: socket.servername, resumed: socket.isSessionReused() }))
    }
    return (await serveSecure(version, tell, options, path)).url
  }

  it.each<[string, NodeWire.TlsOptions]>([
    ["text", { ca, ...alice }],
    ["bytes", { ca: Buffer.from(ca), cert: new TextEncoder().encode(alice.cert), key: Buffer.from(alice.key) }],
    ["a list of CAs", { ca: [stranger.ca, ca], ...alice }],
    ["a bundle with comments", { ca: `# one\n${stranger.ca}\n# two\n${ca}`, ...alice }],
    ["one file for certificate and key", { ca, cert: alice.key + alice.cert, key: alice.cert + alice.key }],
    [
      "spelled-out line ends",
      { ca: JSON.stringify(ca).slice(1, -1), ...alice, key: alice.key.replaceAll("\n", "\\n") }
    ],
    ["indented lines", { ca: ca.replace(/^(?=.)/gm, "    "), ...alice }],
    ["an encrypted key", { ca, cert: alice.cert, key: locked, passphrase: "pw" }]
  ])("shows its identity, given as %s", async (_, tls) => {
    expect((await sendWith(tls, await secure(mutual))).json.client).toBe("alice")
  })

  it("sends a host name as the server name, but not an address", async () => {
    const url = await secure()
    expect((await sendWith({ ca }, url)).json.servername).toBe(false)
    expect((await sendWith({ ca }, url.replace("127.0.0.1", "localhost"))).json.servername).toBe("localhost")
  })

  it("speaks TLS over a unix socket", async () => {
    const path = join(tempDir(), "s")
    await secure(mutual, path)
    const { send } = await build(NodeWire.layer({ tls: { ca, ...alice } }))
    expect((await send("https://localhost/", { socket: { _tag: "Unix", path } })).json.client).toBe("alice")
  })

  it("lends no connection to a wire with other trust", async () => {
    const url = await secure(mutual)
    expect((await sendWith({ ca, ...alice }, url)).json.client).toBe("alice")
    expect((await sendWith(undefined, url)).error).toMatchObject({ reason: "tls" })
  })

  it.each(["TLSv1.2", "TLSv1.3"] as const)("resumes a %s session, for the same identity alone", async (maxVersion) => {
    const url = await secure({ ...mutual, maxVersion })
    const visit = async (own: Identity) => {
      const { close, send } = await build(NodeWire.layer({ tls: { ca, ...own } }))
      const { client, resumed } = (await send(url).finally(close)).json
      return [client, resumed]
    }
    expect(await visit(alice)).toEqual(["alice", false])
    expect(await visit(alice)).toEqual(["alice", true])
    expect(await visit(carol)).toEqual(["carol", false])
    expect((await sendWith({ ca: stranger.ca, ...alice }, url)).error).toMatchObject({ reason: "tls" })
  })

  it.each<[string, ServerOptions, NodeWire.TlsOptions | undefined, RegExp]>([
    ["an unknown CA", {}, undefined, /UNABLE_TO_VERIFY_LEAF_SIGNATURE.*tls\.ca/],
    ["the wrong CA", {}, { ca: stranger.ca }, /tls\.ca/],
    ["another host's certificate", authority.server({ host: "other.test" }), { ca }, /ALTNAME.*host name/],
    ["an expired certificate", authority.server({ daysLeft: -1 }), { ca }, /expired.*Renew/],
    ["a missing identity", mutual, { ca }, /CERTIFICATE_REQUIRED.*tls\.cert/],
    ["a missing identity under TLS 1.2", { ...mutual, maxVersion: "TLSv1.2" }, { ca }, /HANDSHAKE_FAILURE.*tls\.cert/]
  ])("names %s as the cause of a failed handshake", async (_, server, tls, cause) => {
    const { error } = await sendWith(tls, await secure(server))
    expect(error).toMatchObject({ _tag: "Io", reason: "tls", delivery: "not-run" })
    expect(error?.message).toMatch(cause)
  })

  it("points to the identity when a server hangs up on it", async () => {
    const { error } = await sendWith({ ca, ...stranger.client("bob") }, await secure(mutual))
    expect(error?.message).toContain("tls.cert")
  })
})

it("leaves http: plain", async () => {
  expect((await sendWith({ ca, ...alice }, (await serve(mirror)).url)).json.method).toBe("GET")
})

it.each<[NodeWire.TlsOptions, RegExp]>([
  [{ ca: "./ca.pem" }, /tls.ca holds no PEM certificate.*not its path/],
  [{ ca: [] }, /tls.ca holds no PEM/],
  [{ ca: [ca, ""] }, /tls.ca holds no PEM/],
  [{ ca: ca.slice(0, 300) }, /tls.ca holds a certificate that cannot be read/],
  [{ cert: alice.cert }, /tls.key is missing/],
  [{ key: alice.key }, /tls.cert is missing/],
  [{ cert: alice.key, key: alice.cert }, /tls.cert holds no PEM certificate/],
  [{ cert: alice.cert, key: "./key.pem" }, /tls.key holds no PEM private key/],
  [{ cert: alice.cert, key: serverIdentity.key }, /does not match/],
  [{ cert: alice.cert, key: locked }, /passphrase is missing/],
  [{ cert: alice.cert, key: locked, passphrase: "other" }, /passphrase is wrong/]
])("refuses bad key material when it is built (%#)", async (tls, complaint) => {
  const error = await refusal(NodeWire.layer({ tls }))
  expect(error._tag).toBe("InvalidOption")
  expect(error.message).toMatch(complaint)
})

it("says so when the port does not speak TLS", async () => {
  const { error } = await sendWith({ ca }, (await serve(mirror)).url.replace("http:", "https:"))
  expect(error).toMatchObject({ reason: "tls", message: expect.stringContaining("try http:") })
})

it("reads a list of authorities once for all who give it, and lends no identity without its key", async () => {
  const [first, second, other] = await Effect.runPromise(
    Effect.forEach([{ ca: [ca] }, { ca: [Buffer.from(ca)], ...alice }, { ca: [ca, stranger.ca] }], contexts)
  )
  expect([second.proxy === first.proxy, other.proxy === first.proxy]).toEqual([true, false])
  const withoutKey = await refusal(NodeWire.layer({ tls: { ca: [ca], cert: alice.cert, key: carol.key } }))
  expect(withoutKey.message).toContain("does not match")
})
