import { Effect, Option } from "effect"
import { CallJournal } from "effect-mcp-client"
import { OAuth } from "effect-mcp-client/auth"
import { NodeCallJournal, NodeMcpClient } from "effect-mcp-client/node"
import { TestServer } from "effect-mcp-client/testing"
import { readdirSync } from "node:fs"
import { basename, join } from "node:path"
import { describe, expect, it, vi } from "vitest"
import { recorded, records, releasesWith } from "../../src/release/releases.js"
import { connectAs } from "../../src/release/samples/callers.js"
import { task } from "../../src/release/samples/handles.js"
import * as Sample from "../../src/release/samples/journal.js"
import { remoteAndLocal, sessionServer, staysOpen, text } from "../../src/release/world/servers.js"
import { copyOf, parsed, requests, run, sent } from "./support.js"

const { args, keyOf, paid } = Sample

/** What a call gives if its entry is not found. */
const anew = text("Sent anew")
const reported = text("The task's result")
const servers = remoteAndLocal({
  "tools/call": { result: anew },
  "tasks/get": { result: { ...task, status: "completed", result: reported } }
})

const connect = (caller, journal) => Effect.provide(connectAs({ NodeMcpClient, OAuth }, caller, "rotated"), journal)

/** Gives a call's result or its error. */
const calling = (client, caller) => (tool) => Effect.merge(client.callTool(tool, args, { key: keyOf(caller, tool) }))

describe.for(releasesWith("journal"))("the journal of %s", (commit) => {
  const open = (caller) =>
    Effect.gen(function* () {
      const client = yield* connect(caller, NodeCallJournal.layer(yield* copyOf(commit, "journal")))
      return { client, call: calling(client, caller) }
    })

  /** The records by name, as a store holds them. */
  const contents = () =>
    new Map(
      readdirSync(join(records, commit, "journal"), { recursive: true, encoding: "utf8" })
        .filter((file) => file.endsWith(".json"))
        .map((file) => [basename(file, ".json"), recorded(commit, join("journal", file))])
    )
  const find = (key) => [...contents()].find(([, entry]) => JSON.parse(entry).key === key)!

  it.for([...Sample.mainCallers, ...Sample.otherCallers])("gives %s its result, and leaves other keys free", (caller) =>
    run(servers, function* () {
      const { call, client } = yield* open(caller)
      expect([yield* call("pay"), yield* call("unused")]).toEqual([paid, anew])
      const otherArguments = client.callTool("pay", { ...args, invoice: 18 }, { key: keyOf(caller, "pay") })
      expect(yield* Effect.flip(otherArguments)).toMatchObject({ _tag: "InvalidOption", delivery: "not-run" })
    })
  )

  it.for(Sample.mainCallers)("replays each other outcome to %s", (caller) =>
    run(servers, function* () {
      const { call, client } = yield* open(caller)
      expect(yield* call("declined")).toMatchObject({ _tag: "RpcError", delivery: "answered", ...Sample.declined })
      expect(yield* call("unusable")).toMatchObject({ _tag: "InvalidResult", result: Sample.unusable })
      expect(yield* call("settled")).toEqual(Sample.settled)
      const started = yield* client.startTool("started", args, { key: keyOf(caller, "started") })
      expect(started).toMatchObject({ _tag: "Done", result: paid })
    })
  )

  it.for(Sample.mainCallers)("lists the open calls of %s, resumes the task, and sends none again", (caller) =>
    run(servers, function* () {
      const { call, client } = yield* open(caller)
      const tools = ["abandoned", "running", "task", ...(Sample.streamCallers.includes(caller) ? ["stream"] : [])]
      expect(yield* client.unknownCalls).toEqual(
        tools.map((tool) => {
          const key = keyOf(caller, tool)
          const { startedAt } = JSON.parse(find(key)[1])
          return { key, tool, startedAt, resumable: tool === "task" || tool === "stream" }
        })
      )
      const unknown = { _tag: "Unanswered", delivery: "unknown" }
      expect([yield* call("abandoned"), yield* call("running")]).toMatchObject([unknown, unknown])
      expect(yield* call("task")).toEqual(reported)
    })
  )

  it("takes a call for running while its last sign of life is recent", () =>
    run(
      servers,
      function* () {
        const { client } = yield* open("remote")
        expect(yield* client.unknownCalls).toMatchObject([{ tool: "abandoned" }])
      },
      "0 millis"
    ))

  it.for(Sample.streamCallers)("resumes the stream of %s at its cursor, in its session", (caller) =>
    run(sessionServer, function* () {
      const { protocolVersion, requestId, sessionId } = JSON.parse(find(keyOf(caller, "stream"))[1]).resume
      const reply = `id: cursor-b\ndata: ${JSON.stringify({ jsonrpc: "2.0", id: requestId, result: paid })}\n\n`
      yield* (yield* TestServer.TestServer).inject({ on: "GET", respond: staysOpen(reply) })
      // The server numbers its sessions, and the new client's must not be the recorded one.
      yield* Effect.all([open(caller), open(caller)])
      const { call } = yield* open(caller)
      expect([yield* call("stream"), yield* sent("tools/call")]).toEqual([paid, []])
      expect((yield* requests).filter(({ verb }) => verb === "GET")).toMatchObject([
        {
          headers: { "last-event-id": "cursor-a", "mcp-session-id": sessionId, "mcp-protocol-version": protocolVersion }
        }
      ])
    })
  )

  it("replays a question, and the round that answered it", () =>
    run(servers, function* () {
      const { client } = yield* open("remote")
      const asked = yield* client.startTool("refund", args, { key: keyOf("remote", "refund"), questions: "return" })
      expect(asked).toMatchObject({ _tag: "InputRequired", requests: Sample.question.inputRequests })
      for (const handle of [asked.handle, parsed(commit, "input.json")])
        expect(yield* client.resumeTool(handle, Sample.answers)).toMatchObject({ _tag: "Done", result: paid })
    }))

  it.for([
    ["2 minutes", [paid, paid, paid]],
    ["29 days", [anew, paid, paid]],
    ["31 days", [anew, anew, paid]]
  ])("keeps each result for its own retention: after %s", ([after, results]) =>
    run(
      servers,
      function* () {
        const { call } = yield* open("remote")
        expect(yield* Effect.forEach(["brief", "pay", "lasting"], call)).toEqual(results)
      },
      after
    )
  )

  describe("in a store", () => {
    const [expired] = find(keyOf("remote", "brief"))

    /** Replays a call, and gives the store once the sweep that follows has come to rest. */
    const afterCall = (after) =>
      run(
        servers,
        function* () {
          const entries = contents()
          const get = vi.fn((name) => Effect.sync(() => Option.fromNullable(entries.get(name))))
          const journal = CallJournal.layer({
            get,
            set: (name, value) => Effect.sync(() => entries.set(name, value)),
            remove: (name) => Effect.sync(() => entries.delete(name)),
            lock: () => Effect.void,
            keys: () => Effect.sync(() => [...entries.keys()])
          })
          expect(yield* calling(yield* connect("remote", journal), "remote")("pay")).toEqual(paid)
          yield* Effect.promise(() => vi.waitFor(() => expect(get).toHaveBeenCalledWith("sweep")))
          // Every step of this store is synchronous.
          yield* Effect.sleep(100)
          return entries
        },
        after
      )

    it("is not swept again within a day of its sweep record", async () => {
      expect(Object.fromEntries(await afterCall("23 hours"))).toMatchObject(Object.fromEntries(contents()))
    })

    it("gets an index that has each open entry and no other", async () => {
      const entries = await afterCall("23 hours")
      const indexed = [...entries.keys()].flatMap((name) => /^open-(\w+-\w+)-/.exec(name)?.[1] ?? [])
      const open = [...contents()].filter(([, text]) => JSON.parse(text).state === "open").map(([name]) => name)
      expect(indexed.map((name) => `call-${name}`).sort()).toEqual(open.sort())
      expect(entries.has("index")).toBe(true)
    })

    it("is swept after that, and loses only what has expired", async () => {
      const entries = await afterCall("25 hours")
      const changed = [...contents()].filter(([name, record]) => entries.get(name) !== record).map(([name]) => name)
      expect([changed, entries.has(expired)]).toEqual([[expired, "sweep"], false])
    })
  })
})
