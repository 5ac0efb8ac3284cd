// `npm run interop:nginx`: calls and the listener behind a real nginx that compresses, times out and reloads.
import { connect, isGap, type Notification } from "effect-mcp-client/promise"
import assert from "node:assert/strict"
import { type Era, noteUri, startOfficial } from "../servers/index.js"
import { type Daemon, until } from "./daemon.js"
import { startQuietSession, type Upstream } from "./quiet.js"
import { checkSharing } from "./sharedNginx.js"
import { authority, type Directives, startNginx } from "./startNginx.js"

const tls = { ca: authority.ca, ...authority.client("alice") }

const directives = (upstream: number, http2: boolean): Directives => ({
  main: "worker_shutdown_timeout 200ms;",
  server: `
    http2 ${http2 ? "on" : "off"};
    keepalive_requests 20;
    gzip on;
    gzip_min_length 0;
    gzip_types application/json text/event-stream;
    ssl_client_certificate ca.pem;
    ssl_verify_client on;
    location / {
      proxy_pass http://127.0.0.1:${upstream};
      proxy_read_timeout 1s;
    }`
})

interface Run {
  readonly era: Era
  /** As nginx's log names it. */
  readonly protocol: "HTTP/1.1" | "HTTP/2.0"
}

const report = ({ era, protocol }: Run, what: string): void => console.log(`ok  ${protocol}, ${era}: ${what}`)

const exercise = async (run: Run, url: string, nginx: Daemon, server: Upstream): Promise<void> => {
  const { era, protocol } = run
  const passed = (what: string) => report(run, what)
  const heard: Array<Notification> = []
  const updates = () => heard.filter(({ method }) => method === "notifications/resources/updated").length
  const calls = () => server.seen.filter(({ method }) => method === "tools/call").length
  const listens = () =>
    server.seen.filter(({ method, verb }) => verb === "GET" || method === "subscriptions/listen").length
  await using client = await connect(url, { tls, onNotification: (notification) => void heard.push(notification) })

  /** An update made while the stream is down is lost in the stateless era, so this writes until one is heard. */
  const hearsUpdates = async () => {
    const before = updates()
    await until("an update", async () => (await client.callTool("write-note", { note: "new" }), updates() > before))
  }

  assert.deepEqual((await client.callTool("echo", { message: "hi" })).content, [{ type: "text", text: "Echo: hi" }])
  await client.subscribeResource(noteUri)
  await hearsUpdates()
  passed("a call and a notification over mutual TLS")

  if (protocol === "HTTP/2.0") {
    // nginx says GOAWAY after each 20 requests, while more are on their way.
    const before = calls()
    for (let burst = 0; burst < 10; burst++) {
      await Promise.all(Array.from({ length: 16 }, () => client.callTool("write-note", { note: "burst" })))
    }
    assert.equal(calls() - before, 160)
    passed("calls that cross a GOAWAY each run once")
  }

  const opened = listens()
  await until(
    "two read timeouts",
    () => nginx.output().split("upstream timed out").length > 2 && listens() > opened + 1
  )
  await hearsUpdates()
  passed("the listener carries on after read timeouts")

  const progress: Array<number> = []
  const sent = calls()
  const counted = await client.callTool(
    "count",
    { to: 20, pauseMs: 100 },
    {
      // The stateless era cannot resume, so there a call outlives its stream only if it may be sent again.
      safe: era === "stateless",
      onProgress: (report) => {
        if (progress.push(report.progress) === 3) nginx.child.kill("SIGHUP")
      }
    }
  )
  assert.deepEqual(counted.content, [{ type: "text", text: "Counted to 20" }])
  assert.deepEqual(
    progress,
    Array.from({ length: 20 }, (_, index) => index + 1)
  )
  assert.equal(calls() - sent, era === "session" ? 1 : 2)
  passed(`a call outlives a reload (${era === "session" ? "resumed" : "sent again"}), each progress report once`)
  await hearsUpdates()
  passed("the listener carries on after the reload")

  if (era === "stateless") {
    assert.ok(heard.some(isGap))
    return passed("subscribers were told of the gaps")
  }
  const quiet = await client.callTool("count", { to: 1, pauseMs: 2500 })
  assert.deepEqual(quiet.content, [{ type: "text", text: "Counted to 1" }])
  passed("a call that is silent for longer than the read timeout is resumed")
}

const check = async (run: Run): Promise<void> => {
  const { era, protocol } = run

  const server = await (era === "session" ? startQuietSession() : startOfficial(era))
  try {
    await using nginx = await startNginx(directives(server.port, protocol === "HTTP/2.0"))
    await exercise(run, nginx.url, nginx, server)
    const log = nginx.log()
    assert.match(log, /^gzip text\/event-stream/m)
    assert.deepEqual(new Set(log.match(/HTTP\/\S+/g)), new Set([protocol]))
    report(run, "the streams were compressed, and every request used this version")
  } finally {
    await server.stop()
  }
}

for (const protocol of ["HTTP/1.1", "HTTP/2.0"] as const) {
  for (const era of ["session", "stateless"] as const) await check({ era, protocol })
}
await checkSharing()
