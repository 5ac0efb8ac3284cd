// No vsock CID is dialled here: both dialers end at a unix socket.
import { Layer } from "#test/effect"
import { spawnSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { createServer as createHttpServer } from "node:http"
import { createServer } from "node:net"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import * as NodeWire from "../../src/NodeWire.js"
import * as VsockDialer from "../../src/VsockDialer.js"
import { build, eventually, listen, mirror, refusal, serve, tempDir } from "./harness.js"

const url = "http://localhost/"
const vsock = { socket: { _tag: "Vsock", cid: 7, port: 5005 } } as const

describe("unix sockets", () => {
  it("reaches each path on its own connection, whatever the proxy", async () => {
    const dir = tempDir()
    const { send } = await build(NodeWire.layer({ proxy: (await serve(mirror)).url }))
    for (const name of ["a", "b c"]) {
      const path = join(dir, name)
      await serve((request, response) => response.end(`${name} ${request.headers.host} ${request.url}`), path)
      expect((await send(url, { socket: { _tag: "Unix", path } })).text).toBe(`${name} localhost /`)
    }
  })

  it("names a path at which nothing listens", async () => {
    const path = join(tempDir(), "none")
    const { error } = await (await build(NodeWire.layer())).send(url, { socket: { _tag: "Unix", path } })
    expect(error).toMatchObject({ code: "ENOENT", delivery: "not-run", message: expect.stringContaining(path) })
  })
})

it("says what to supply for vsock", async () => {
  const { error } = await (await build(NodeWire.layer())).send(url, vsock)
  expect(error).toMatchObject({ _tag: "Unsupported", message: expect.stringMatching(/socat.*firecracker/) })
  expect((await refusal(NodeWire.layer({ vsock: "firecracker" })))._tag).toBe("InvalidOption")
  expect((await refusal(NodeWire.layer({ vsock: { firecracker: "" } })))._tag).toBe("InvalidOption")
})

describe("Firecracker", () => {
  /** Acts as Firecracker does for a guest that listens on port 5005. */
  const guest = async () => {
    const path = join(tempDir(), "v.sock")
    const http = createHttpServer(mirror)
    const host = createServer((socket) =>
      socket.once("data", (line) => {
        if (String(line) !== "CONNECT 5005\n") return void socket.destroy()
        socket.write("OK 10737", () => socket.write("41824\n"))
        http.emit("connection", socket)
      })
    )
    return { path, ...(await listen(host, path)) }
  }

  it.each([
    ["option", (path: string) => NodeWire.layer({ vsock: { firecracker: path } })],
    ["Layer", (path: string) => Layer.provide(NodeWire.layer(), VsockDialer.layerFirecracker(path))]
  ])("is chosen by its %s", async (_, layer) => {
    const { accepted, path } = await guest()
    const { send } = await build(layer(path))
    for (const method of ["POST", "GET", "DELETE"] as const) {
      expect((await send(url, { ...vsock, method })).json).toMatchObject({ method, headers: { host: "localhost" } })
    }
    expect(accepted()).toBe(1)
  })

  it("names a port on which the guest does not listen", async () => {
    const { send } = await build(NodeWire.layer({ vsock: { firecracker: (await guest()).path } }))
    const { error } = await send(url, { socket: { ...vsock.socket, port: 9 } })
    expect(error).toMatchObject({ reason: "connect", delivery: "not-run", message: expect.stringContaining("port 9") })
  })
})

it("says to install socat when it is missing", async () => {
  const { error } = await (await build(NodeWire.layer({ vsock: { socat: join(tempDir(), "none") } }))).send(url, vsock)
  expect(error).toMatchObject({ _tag: "Unsupported", message: expect.stringContaining("Install socat") })
})

describe.skipIf(spawnSync("socat", ["-V"]).status !== 0)("socat", () => {
  /** The real socat, with its last argument noted and swapped for a unix socket. */
  const diverted = () => {
    const dir = tempDir()
    const script = `#!/bin/sh\ncd "$(dirname "$0")"\necho "$$ $4" > noted\nexec socat "$1" "$2" "$3" UNIX-CONNECT:s\n`
    writeFileSync(join(dir, "socat"), script, { mode: 0o755 })
    const noted = () => readFileSync(join(dir, "noted"), "utf8").trim().split(" ")
    return { command: join(dir, "socat"), path: join(dir, "s"), noted }
  }

  it("carries requests, and ends with the scope", async () => {
    const { command, noted, path } = diverted()
    const server = await serve(mirror, path)
    const { close, send } = await build(Layer.provide(NodeWire.layer(), VsockDialer.layerSocat(command)))
    for (const body of ["small", "x".repeat(1 << 20)]) {
      expect((await send(url, { ...vsock, method: "POST", body })).json.body).toBe(body)
    }
    const [pid, address] = noted()
    expect([address, server.accepted()]).toEqual(["VSOCK-CONNECT:7:5005", 1])
    await close()
    await eventually(() => expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH"))
  })

  it("passes on why it could not connect", async () => {
    const { error } = await (await build(NodeWire.layer({ vsock: { socat: diverted().command } }))).send(url, vsock)
    expect(error).toMatchObject({ delivery: "not-run", message: expect.stringContaining("No such file") })
  })
})
