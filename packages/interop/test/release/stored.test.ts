import { Effect, Layer, type Scope } from "effect"
import { McpClient } from "effect-mcp-client"
import { OAuth } from "effect-mcp-client/auth"
import { FileCredentials } from "effect-mcp-client/auth/node"
import { TestServer } from "effect-mcp-client/testing"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { recorded, releases } from "../../src/release/releases.js"
import * as World from "../../src/release/world.js"

const { url } = World

const run = <A, E, R>(layer: Layer.Layer<R, unknown>, program: Effect.Effect<A, E, R | Scope.Scope>) =>
  Effect.runPromise(Effect.provide(Effect.scoped(program), layer))

const requests = Effect.flatMap(TestServer.TestServer, (server) => server.requests)

describe.for(releases())("what %s stored", (version) => {
  const credentials = () => {
    const folder = mkdtempSync(join(tmpdir(), "release-"))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const file = join(folder, "credentials.json")
    writeFileSync(file, recorded(version, "credentials.json"), { mode: 0o600 })
    const posts: Array<string> = []
    const world = Layer.mergeAll(FileCredentials.layer({ file }), World.person, World.protectedServer(posts))
    return { posts, layer: Layer.provideMerge(OAuth.layer({ url }), world) }
  }
  const status = Effect.flatMap(OAuth.OAuth, (oauth) => oauth.status)
  const echo = Effect.flatMap(McpClient.make({ url }), (client) => client.callTool("echo"))
  const echoAfterExpiry = Effect.flatMap(TestServer.TestServer, (server) => server.requireToken("access-2")).pipe(
    Effect.andThen(echo)
  )
  const echoed = { content: [{ text: "{}" }] }

  it("a credential is used, refreshed and kept, with no new sign-in", async () => {
    const { layer, posts } = credentials()
    expect(await run(layer, status)).toMatchObject({
      signedIn: true,
      issuer: World.issuer,
      clientId: "client-1",
      scopes: ["mcp"],
      expiresAt: expect.any(Date),
      refreshable: true
    })
    expect(await run(layer, echo)).toMatchObject(echoed)
    expect(posts).toEqual([])
    expect(await run(layer, echoAfterExpiry)).toMatchObject(echoed)
    expect(await run(layer, echoAfterExpiry)).toMatchObject(echoed)
    expect(posts).toEqual(["refresh_token"])
  })

  it("a registration serves the next sign-in", async () => {
    const { layer, posts } = credentials()
    const signIn = Effect.flatMap(OAuth.OAuth, (oauth) => oauth.signIn)
    expect(await run(layer, signIn)).toMatchObject({ signedIn: true, clientId: "client-1" })
    expect(posts).toEqual(["authorization_code"])
  })

  it("a session attaches with no handshake, and its level and subscriptions outlive it", () =>
    run(
      World.sessionServer,
      Effect.gen(function* () {
        const session = JSON.parse(recorded(version, "session.json"))
        // The server numbers its sessions, so the first that it opens is the recorded one.
        const opened = yield* Effect.scoped(Effect.flatMap(McpClient.make({ url }), (client) => client.detach))
        expect(opened.sessionId).toBe(session.sessionId)
        const before = (yield* requests).length
        const sent = Effect.map(requests, (all) => all.slice(before).flatMap(({ message }) => message ?? []))

        const client = yield* McpClient.make({ url, session })
        expect(yield* client.callTool("echo")).toMatchObject(echoed)
        expect(yield* sent).not.toContainEqual(expect.objectContaining({ method: "initialize" }))
        const { version: _format, ...contents } = session
        expect(yield* client.saveSession).toMatchObject(contents)

        yield* (yield* TestServer.TestServer).expireSessions
        yield* client.ping
        const paramsOf = (method) => Effect.map(sent, (all) => all.findLast((one) => one.method === method)?.params)
        expect(yield* paramsOf("logging/setLevel")).toMatchObject({ level: "warning" })
        expect(yield* paramsOf("resources/subscribe")).toMatchObject({ uri: "file:///notes.txt" })
      })
    ))

  it("a task handle is awaited, and its tool is not called again", () =>
    run(
      World.taskServer,
      Effect.gen(function* () {
        const client = yield* McpClient.make({ url })
        expect(yield* client.awaitTask(JSON.parse(recorded(version, "task.json")))).toEqual(World.taskResult)
        const asked = (yield* requests).filter(({ method }) => method === "tasks/get" || method === "tools/call")
        expect(asked).toMatchObject([{ method: "tasks/get", message: { params: { taskId: World.taskId } } }])
      })
    ))
})
