import { Effect, Latch, Layer, Logger, loggingTo, ManagedRuntime } from "#test/effect"
import * as McpClient from "effect-mcp-client/McpClient"
import type { JsonObject } from "effect-mcp-client/Protocol"
import * as StdioTransport from "effect-mcp-client/StdioTransport"
import { readFileSync, realpathSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { expect, it, onTestFinished, vi } from "vitest"
import { eventually, tempDir } from "../wire/harness.js"
import { isRunning } from "./running.js"

const script = fileURLToPath(new URL("server.mjs", import.meta.url))

/** What holds for a server on stdio, whoever starts it. */
export const transportTests = (platform: Layer.Layer<never>): void => {
  const layerOf = (options: Partial<StdioTransport.Options>, logs: Array<string> = []) =>
    McpClient.layerTransport().pipe(
      Layer.provide(StdioTransport.layer({ command: process.execPath, args: [script], ...options })),
      Layer.provide(platform),
      Layer.provide(loggingTo(Logger.make(({ message }) => logs.push(String(message)))))
    )

  const connect = async (options: Partial<StdioTransport.Options> = {}) => {
    const logs: Array<string> = []
    const runtime = ManagedRuntime.make(layerOf(options, logs))
    onTestFinished(() => runtime.dispose())
    const client = await runtime.runPromise(McpClient.McpClient)
    const call = async (name: string, args: JsonObject = {}) =>
      (await Effect.runPromise(client.callTool(name, args))).structuredContent as JsonObject
    const failure = (name: string, args: JsonObject = {}) => Effect.runPromise(Effect.flip(client.callTool(name, args)))
    return { call, failure, logs, close: () => runtime.dispose() }
  }

  const refusal = (options: Partial<StdioTransport.Options>) =>
    Effect.runPromise(Effect.flip(Effect.scoped(Layer.build(layerOf(options)))))

  it("passes arguments as they are, a small environment, and the directory", async () => {
    vi.stubEnv("PARENT_TOKEN", "secret")
    onTestFinished(() => void vi.unstubAllEnvs())
    const cwd = realpathSync(tempDir())
    const args = ["a b", "$HOME", "; echo hi", "*", ""]
    const { call } = await connect({ args: [script, ...args], env: { MINE: "1", HOME: undefined }, cwd })
    const self = await call("self")
    expect(self).toMatchObject({ args, cwd, env: { MINE: "1", PATH: process.env.PATH } })
    expect(self.env).not.toHaveProperty("PARENT_TOKEN")
    expect(self.env).not.toHaveProperty("HOME")
  })

  it("carries large messages beside small ones", async () => {
    const { call } = await connect()
    const texts = ["é🙂\n".repeat(2 << 20), ...Array.from({ length: 100 }, (_, index) => `${index}`)]
    const replies = await Promise.all(texts.map((text) => call("echo", { text })))
    expect(replies.every(({ text }, index) => text === texts[index])).toBe(true)
  })

  it("reads replies that are framed with Content-Length, and logs no header", async () => {
    const { call, logs } = await connect({ env: { FRAMED: "1" } })
    const sent = ["é🙂".repeat(100_000), "a", "b"].map((text) => ({ text }))
    expect([await Promise.all(sent.map((args) => call("echo", args))), logs]).toEqual([sent, []])
  })

  it("names that framing for a server that stays silent", async () => {
    const error = await refusal({ args: ["-e", "process.stdin.resume()"], timeout: 50 })
    expect(error).toMatchObject({ _tag: "Timeout", message: expect.stringContaining("no Content-Length header") })
  })

  it("logs stderr and stray stdout as plain text, without secrets", async () => {
    const { call, logs } = await connect({ env: { API_KEY: "hunter2hunter2" } })
    const stdout = 'Listening...\n\n{ debug: 1 }\n[INFO] up\n{"level":30,"msg":"json log"}\n'
    await call("print", { stdout, stderr: `\x1b[31mkey hunter2hunter2\x1b[0m\r!\n${"x".repeat(1 << 20)}\nlast\n` })
    const expected = [
      "Listening...",
      "{ debug: 1 }",
      "[INFO] up",
      '{"level":30,"msg":"json log"}',
      "key <redacted> !",
      `${"x".repeat(1024)}…`,
      "last"
    ]
    await eventually(() => expect(logs.toSorted()).toEqual(expected.toSorted()))
  })

  it("gives those lines to onStderr in place of the log, and reads on when it fails", async () => {
    const lines: Array<string> = []
    const onStderr = (line: string) => (lines.push(line), line === "one" ? Effect.die("broken") : Effect.void)
    const { call, logs } = await connect({ onStderr })
    await call("print", { stdout: "banner\n", stderr: "one\ntwo\n" })
    await eventually(() => expect(lines.toSorted()).toEqual(["banner", "one", "two"]))
    expect(logs).toEqual(["onStderr failed"])
  })

  it("fails pending calls with the stderr of a child that dies, and starts another", async () => {
    const { call, failure } = await connect({ args: [script, "--token=SECRET"] })
    const { pid } = await call("self")
    for (const error of await Promise.all([failure("hang"), failure("die", { stderr: "out of\nluck" })])) {
      expect(error).toMatchObject({ _tag: "Io", reason: "process", delivery: "unknown" })
      expect(error.message).toMatch(/exited with code 3.*out of\nluck$/s)
      expect(error.message).not.toContain("SECRET")
    }
    expect((await call("self")).pid).not.toBe(pid)
  })

  it("notices a death while a grandchild holds the pipes, and ends the grandchild", async () => {
    const { call, failure } = await connect()
    const [self, helper] = [await call("self"), await call("helper")]
    const pending = failure("hang")
    await call("echo")
    expect(isRunning(helper.pid)).toBe(true)
    process.kill(Number(self.pid), "SIGKILL")
    expect((await pending).message).toContain("was ended by SIGKILL")
    await eventually(() => expect(isRunning(helper.pid)).toBe(false))
  })

  it("gives up on a child that closes its stdout", async () => {
    const { failure } = await connect({ closeTimeout: 50 })
    expect(await failure("mute")).toMatchObject({ reason: "process", message: expect.stringContaining("closed its") })
  })

  it("bounds a line", async () => {
    const { call, failure } = await connect({ maxMessageSize: 1000 })
    expect(await failure("echo", { text: "x".repeat(1000) })).toMatchObject({ _tag: "TooLarge", limit: 1000 })
    expect(await call("echo", { text: "x" })).toEqual({ text: "x" })
  })

  it("lets a child finish once its stdin closes, and leaves nothing of it", async () => {
    const file = join(tempDir(), "seen")
    const { call, close } = await connect({ closeTimeout: "50 seconds" })
    const [self, helper] = [await call("self"), await call("helper"), await call("note", { file })]
    await close()
    expect([readFileSync(file, "utf8"), isRunning(self.pid)]).toEqual(["eof", false])
    await eventually(() => expect(isRunning(helper.pid)).toBe(false))
  })

  it("goes on to SIGTERM and SIGKILL for a child that stays", async () => {
    const file = join(tempDir(), "seen")
    const { call, close } = await connect({ closeTimeout: 1000 })
    const [self] = [await call("self"), await call("note", { file }), await call("stay")]
    await close()
    expect(readFileSync(file, "utf8")).toContain("term")
    expect(isRunning(self.pid)).toBe(false)
  })

  it("takes a reply from amid escape codes and words, and keeps the words", async () => {
    const { call, logs } = await connect()
    await call("print", { stdout: "\uFEFF\x1b]0;my title\x07\x1b[?25lworking… " })
    await eventually(() => expect(logs).toEqual(["working…"]))
  })

  it("keeps a complaint about the probe out of sight, and passes on a traceback that never ends", async () => {
    const { call, failure, logs } = await connect()
    const complaint =
      "WARNING:root:Failed to validate request: 1 validation error for ClientRequest\nPingRequest.method\n  Input should be 'ping' [type=literal_error, input_value='server/discover', input_type=str]\n"
    await call("print", { stderr: `${complaint}Sign in\nTraceback (most recent call last):\n` })
    await eventually(() => expect(logs).toEqual(["Sign in", "Traceback (most recent call last):"]))
    expect((await failure("die")).message).toMatch(/ended with:\n\(It rejected server\/discover.*\nSign in\n/)
  })

  it("gives a slow onStderr the last lines, after the call has failed with them", async () => {
    const [gate, lines] = [Latch.makeUnsafe(), [] as Array<string>]
    const { failure, close } = await connect({ onStderr: (line) => gate.whenOpen(Effect.sync(() => lines.push(line))) })
    const written = Array.from({ length: 3000 }, (_, index) => `line ${index}`)
    expect((await failure("die", { stderr: written.join("\n") })).message).toMatch(/line 2999$/)
    await close()
    Latch.openUnsafe(gate)
    await eventually(() => expect(lines).toEqual(written))
  })

  it.each<[Partial<StdioTransport.Options>, string, RegExp]>([
    [{ command: "no-such-mcp-server" }, "Io", /Could not start no-such-mcp-server: .*PATH/],
    [{ command: "node server.js --token SECRET" }, "Io", /No shell is used/],
    [{ command: script }, "Io", /not executable/],
    [{ cwd: join(script, "none") }, "Io", /cwd/],
    [{ args: ["SECRET\0"] }, "Io", /refused its command, args/],
    [{ args: ["no-such-script.js"] }, "Io", /exited with code 1.*Cannot find module/s],
    [{ command: "true" }, "Io", /exited with code 0/],
    [{ command: " " }, "InvalidOption", /command must name a program/],
    [{ args: [undefined as never] }, "InvalidOption", /args must be a list of strings/],
    [{ env: "KEY=SECRET" as never }, "InvalidOption", /env must be an object/],
    [{ env: { KEY: null as never } }, "InvalidOption", /env.KEY must be a string/],
    [{ closeTimeout: -1 }, "InvalidOption", /closeTimeout/]
  ])("names the cause when %j does not start", async (options, tag, cause) => {
    const error = await refusal(options)
    expect([error._tag, error.message]).toEqual([tag, expect.stringMatching(cause)])
    expect(error.message).not.toContain("SECRET")
  })
}
