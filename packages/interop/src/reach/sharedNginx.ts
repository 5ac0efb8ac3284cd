// Users who share an HTTP/2 connection to an nginx with its default limits.
import { connect, isMcpError } from "effect-mcp-client/promise"
import assert from "node:assert/strict"
import { setTimeout } from "node:timers/promises"
import { startOfficial } from "../servers/index.js"
import { until } from "./daemon.js"
import { authority, startNginx } from "./startNginx.js"

const tls = { ca: authority.ca }

const passed = (what: string): void => console.log(`ok  HTTP/2.0, shared: ${what}`)

/** One process, so that it can be stopped. A call can ask for a 421 on a used connection, or for a long header. */
const directives = (upstream: number) => ({
  main: "master_process off;",
  server: `
    http2 on;
    set $piece "${"~".repeat(3500)}";
    location / {
      if ($http_x_wants = "a-long-header") { add_header x-long "${"$piece".repeat(20)}" always; }
      set $use "$http_x_wants $connection_requests";
      if ($use ~ "^a-new-connection (?!1$)") { return 421; }
      proxy_pass http://127.0.0.1:${upstream};
    }`
})

export const checkSharing = async (): Promise<void> => {
  const server = await startOfficial("stateless")
  try {
    await using nginx = await startNginx(directives(server.port))
    await using ann = await connect(nginx.url, { tls, auth: { token: "ann" } })
    const runs = () => server.seen.filter(({ method }) => method === "tools/call").length
    const echo = (headers: Record<string, string>) =>
      ann.callTool("echo", { message: "hi" }, { headers, safe: false, timeout: 10_000 })

    /** A call that cannot be sent again is under way throughout `trouble`, and runs once. */
    const outlasts = async (trouble: () => Promise<unknown>, others = 0) => {
      const before = runs()
      const call = ann.callTool("count", { to: 1, pauseMs: 1500 }, { safe: false, timeout: 60_000 })
      await until("the call", () => runs() > before)
      const [{ content }] = await Promise.all([call, trouble()])
      assert.deepEqual([content, runs() - before], [[{ type: "text", text: "Counted to 1" }], 1 + others])
    }

    const long = { tls, auth: { token: "t".repeat(12_000) } }
    await outlasts(() => assert.rejects(connect(nginx.url, long), { _tag: "Refused", status: 400 }))
    passed("a token of 12 kB is refused, and harms no other call")

    await outlasts(async () => {
      nginx.child.kill("SIGSTOP")
      const thaw = setTimeout(40_000).finally(() => nginx.child.kill("SIGCONT"))
      await Promise.all([
        thaw,
        setTimeout(17_000).then(() => ann.callTool("echo", { message: "late" }, { safe: false }))
      ])
    }, 1)
    passed("a call outlasts 40 s without a word, and so does one that starts meanwhile")

    const isBroken = (error: unknown) => isMcpError(error) && error._tag === "Io" && error.message.includes("64 KiB")
    await assert.rejects(echo({ "x-wants": "a-long-header" }), isBroken)
    await outlasts(() => assert.rejects(echo({ "x-wants": "a-long-header" }), isBroken), 1)
    passed("a header of 70 kB fails its call without a timeout, and then harms no other")

    // Ann goes by HTTP/1.1 for now. Another list of authorities has connections of its own.
    await using bob = await connect(nginx.url, { tls: { ca: [tls.ca, tls.ca] } })
    await outlasts(() => bob.callTool("echo", { message: "hi" }, { headers: { "x-wants": "a-new-connection" } }), 1)
    assert.match(nginx.log(), /HTTP\/2.0 421/)
    passed("a 421 is followed on another connection")
  } finally {
    await server.stop()
  }
}
