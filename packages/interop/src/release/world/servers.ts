/**
 * The MCP servers that samples are written against and opened against. Stored data is found by a server's URL or command
 * line, so these are the same on every machine, and can never change.
 */
import { Effect, Layer, Predicate, type Scope, Stream } from "effect"
import type { Protocol, Wire } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

export const url = "https://mcp.test/mcp"

export const command = { command: "node", args: ["server.mjs"] }

type Reply = { readonly result: Protocol.JsonObject } | { readonly error: Protocol.JsonObject } | "never"

/** A stateless server's replies, by method, or by method and tool as in `tools/call pay`. */
export type Script = Readonly<Record<string, Reply>>

export type Remote = Layer.Layer<TestServer.TestServer | Wire.Wire>

export const text = (text: string): Protocol.CallToolResult => ({ content: [{ type: "text", text }] })

/** An event stream that stays open after these pieces of text. */
export const staysOpen = (...pieces: ReadonlyArray<string>): TestServer.Response => ({
  headers: { "content-type": "text/event-stream" },
  body: Stream.concat(Stream.fromIterable(pieces), Stream.never)
})

const withGreeting = (script: Script): Script => {
  const capabilities = { tools: {}, prompts: {}, extensions: { "io.modelcontextprotocol/events": {} } }
  return { "server/discover": { result: { supportedVersions: ["2026-07-28"], capabilities } }, ...script }
}

/** In memory, at any URL. */
export const remote = (given: Script): Remote => {
  const script = withGreeting(given)
  const respond = ({ message, method = "" }: TestServer.Request): TestServer.Response => {
    const params = message?.["params"]
    const name = Predicate.hasProperty(params, "name") ? params.name : undefined
    const reply = script[`${method} ${name}`] ?? script[method] ?? { error: { code: -32601, message: "Unknown" } }
    return reply === "never" ? staysOpen() : { json: { jsonrpc: "2.0", id: message?.["id"], ...reply } }
  }
  return TestServer.layerWire({ faults: [{ times: Infinity, respond }] })
}

export const scratch: Effect.Effect<string, never, Scope.Scope> = Effect.acquireRelease(
  Effect.sync(() => mkdtempSync(join(tmpdir(), "release-"))),
  (folder) => Effect.sync(() => rmSync(folder, { recursive: true, maxRetries: 3 }))
)

/** Moves the process to a folder in which `command` starts the server. A `cwd` would put that path in a catalog's digest. */
const local = (script: Script): Layer.Layer<never> =>
  Layer.scopedDiscard(
    Effect.gen(function* () {
      const [before, folder] = [process.cwd(), yield* scratch]
      copyFileSync(new URL("server.mjs", import.meta.url), join(folder, "server.mjs"))
      writeFileSync(join(folder, "script.json"), JSON.stringify(withGreeting(script)))
      process.chdir(folder)
      yield* Effect.addFinalizer(() => Effect.sync(() => process.chdir(before)))
    })
  )

/** The same server at `url` and behind `command`. Only one can be in use at a time. */
export const remoteAndLocal = (script: Script): Remote => Layer.merge(remote(script), local(script))

export const sessionServer: Remote = TestServer.layerWire({
  era: "session",
  tools: [{ name: "echo" }],
  resources: [{ uri: "file:///notes.txt", name: "notes", text: "Notes" }]
})
