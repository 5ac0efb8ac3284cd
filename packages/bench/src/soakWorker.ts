/** Long use of one client, in a process of its own. It fails if anything grows. */
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Stream from "effect/Stream"
import { McpClient, type Protocol } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import assert from "node:assert/strict"
import { subscribe } from "node:diagnostics_channel"
import type { EventEmitter } from "node:events"
import { Socket } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { member, textOf } from "./clients/types.js"
import { echoes, heapUsed, streamsOpen, until } from "./measures.js"

const url = `${process.argv[2]}/session/sse`
const MiB = 1 << 20

const open = new Set<Socket>()

subscribe("net.client.socket", (message) => {
  const socket = member(message, "socket")
  if (socket instanceof Socket) open.add(socket.once("close", () => open.delete(socket)))
})

const census = async () => {
  const heap = (await heapUsed()) / MiB
  const emitters: Array<EventEmitter> = [process, ...open]
  const listeners = emitters.flatMap((one) => one.eventNames().map((name) => one.listenerCount(name)))
  return { heap, sockets: open.size, listeners: listeners.reduce((a, b) => a + b, 0) }
}

const subjectOf = (client: McpClient.McpClient) => ({
  call: async (name: string, args: Record<string, unknown>) =>
    textOf(await Effect.runPromise(client.callTool(name, args)))
})

const callsAndReconnects = async (client: McpClient.McpClient) => {
  const subject = subjectOf(client)
  const samples = []
  for (let part = 1; part <= 5; part++) {
    for (let n = 0; n < 200; n++) {
      await subject.call("cut", {})
      await echoes(subject, 200, 16)
      await streamsOpen(subject, 1)
    }
    await Effect.runPromise(Stream.runDrain(Stream.take(client.notifications, 1)))
    const { heap, listeners, sockets } = await census()
    samples.push({ heap, listeners, sockets })
    console.log(
      `${part * 40_000} calls, ${part * 200} reconnects: heap ${heap.toFixed(1)} MiB, ${sockets} sockets, ${listeners} listeners`
    )
  }
  const [first = assert.fail(), last = assert.fail()] = [samples[0], samples.at(-1)]
  assert.ok(last.heap < first.heap + 1, "the heap grew")
  assert.ok(first.sockets > 0, "no socket was seen")
  // One more connection may be opened while another has yet to finish its last reply.
  assert.ok(last.sockets <= first.sockets + 2, "sockets grew")
  assert.ok(last.listeners / last.sockets <= (first.listeners / first.sockets) * 1.1, "listeners grew")
}

const flood = async (client: McpClient.McpClient, reader: "slow" | "absent") => {
  const subject = subjectOf(client)
  const count = reader === "slow" ? 300_000 : 1_000_000
  let seen = 0
  const read = (notification: { readonly params?: unknown }) => {
    assert.equal(member(notification.params, "data"), ++seen)
    return seen % 100 === 0 ? Effect.sleep(1) : Effect.void
  }
  await streamsOpen(subject, 1)
  const reading =
    reader === "slow" && Effect.runPromise(Stream.runForEach(Stream.take(client.notifications, count), read))
  const before = await heapUsed()
  let peak = before
  await subject.call("flood", { count })
  for (let n = 0; n < 15; n++) peak = Math.max(peak, await sleep(200).then(heapUsed))
  if (reading) await reading
  else {
    const tally = (sum: number, one: Protocol.Notification) =>
      sum + (McpClient.isGap(one) ? (one.params.dropped ?? 0) : 1)
    const rest = Stream.takeUntil(client.notifications, ({ params }) => params?.data === count)
    seen = await Effect.runPromise(Stream.runFold(rest, 0, tally))
  }
  await until(() => seen === count, "account of every notification")
  console.log(
    `${count} notifications, reader ${reader}: all accounted for, heap grew ${((peak - before) / MiB).toFixed(1)} MiB at most`
  )
  assert.ok(peak - before < 8 * MiB, "the heap grew")
}

for (const part of [
  callsAndReconnects,
  ...(["slow", "absent"] as const).map((reader) => (client: McpClient.McpClient) => flood(client, reader))
]) {
  const client = NodeMcpClient.make({ url, reconnect: Schedule.spaced(1) })
  await Effect.runPromise(Effect.scoped(Effect.flatMap(client, (connected) => Effect.promise(() => part(connected)))))
}
