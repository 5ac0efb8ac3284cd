import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, it } from "vitest"
import { sandbox } from "../cli/emcp.js"

const digits = "1234567890123456789"
const args = `{"id":${digits}}`

const withServer = (test, era) => {
  const box = sandbox(test)
  const records = { command: process.execPath, args: [join(import.meta.dirname, "server.mjs"), era] }
  const file = join(box.folder, "servers.json")
  writeFileSync(file, JSON.stringify({ mcpServers: { records } }), { mode: 0o600 })
  const start = (...words) => box.start(...words, "--config", file)
  return { folder: box.folder, start, run: (...words) => start(...words).ended }
}

const stamp = `"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},`
const hello = `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"host","version":"1"}}`

describe("large integers", { timeout: 120_000 }, () => {
  it("go from each kind of argument to each kind of output", async (test) => {
    const { folder, run, start } = withServer(test, "stateless")
    writeFileSync(join(folder, "args.json"), args)
    test.expect((await run("call", "records", "get", `id=${digits}`)).stdout).toContain(`"id": ${digits}`)
    test.expect((await run("call", "records", "get", "--args", "@args.json", "--raw")).stdout).toContain(args)
    const piped = start("call", "records", "get", "--args", "-", "--json")
    piped.child.stdin.end(args)
    test.expect((await piped.ended).stdout).toContain(`"id": ${digits}`)
  })

  it("pass through a server that is kept running", async (test) => {
    const { run } = withServer(test, "session")
    test.expect((await run("start", "records")).code).toBe(0)
    const called = await run("call", "records", "get", `id:=${digits}`)
    await run("stop", "records")
    test.expect(called.stdout).toContain(`"id": ${digits}`)
  })

  it("may be given as a bigint in generated types", async (test) => {
    const { stdout } = await withServer(test, "stateless").run("types", "records")
    test.expect(stdout.match(/id\?: \(?number \| bigint/g)).toHaveLength(2)
  })

  it.for([
    ["session", "session", "records", "get"],
    ["session", "stateless", "records", "get"],
    ["stateless", "session", "records", "get"],
    ["stateless", "stateless", "records", "get"],
    ["session", "stateless", "--all", "records__get"]
  ])("cross the bridge from a %s host to a %s server (%s)", async ([host, era, target, tool], test) => {
    const { child, ended, shows } = withServer(test, era).start("bridge", target)
    const say = (members) => child.stdin.write(`{"jsonrpc":"2.0",${members}}\n`)
    const call = (id, name) => {
      const meta = `{${host === "stateless" ? stamp : ""}"progressToken":${id}}`
      say(`"id":${id},"method":"tools/call","params":{"name":"${name}","arguments":${args},"_meta":${meta}}`)
    }
    if (host === "session") {
      say(`"id":0,"method":"initialize","params":${hello}`)
      await shows(/"id":0/)
      say(`"method":"notifications/initialized"`)
    }
    // As doubles the two ids are equal.
    const [answered, cancelled] = ["9223372036854775807", "9223372036854775806"]
    call(cancelled, "hang")
    call(answered, tool)
    say(`"method":"notifications/cancelled","params":{"requestId":${cancelled}}`)
    const [reply] = await shows(new RegExp(`.*"id":${answered}.*\n`))
    child.stdin.end()
    const { stdout } = await ended
    test.expect(reply).toContain(`"structuredContent":${args}`)
    test.expect(stdout).toContain(`"progressToken":${answered}`)
    test.expect(stdout).not.toContain(cancelled)
  })
})
