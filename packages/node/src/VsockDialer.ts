/** How `vsock:CID:PORT` is dialled, since Node has no vsock of its own. */
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Io, Unsupported } from "effect-mcp-client/McpError"
import type { Socket } from "node:net"

export interface VsockDialer {
  /** Gives a connected socket, which the wire will close. It frees what it has opened if it fails or is interrupted. */
  dial(cid: number, port: number): Effect.Effect<Socket, Io | Unsupported>
}

export const VsockDialer: Context.Service<VsockDialer, VsockDialer> = Context.Service("effect-mcp-client/VsockDialer")

const load = Effect.promise(() => import("./wire/dialing/vsock.js"))

/** Runs one `socat` for each connection. `command` is the program's path, if it is not on `PATH`. */
export const layerSocat = (command = "socat"): Layer.Layer<VsockDialer> =>
  Layer.succeed(VsockDialer, { dial: (cid, port) => Effect.flatMap(load, (vsock) => vsock.socat(command, cid, port)) })

/** Goes through the unix socket of a Firecracker guest, its `uds_path`. The path picks the guest; the CID is unused. */
export const layerFirecracker = (path: string): Layer.Layer<VsockDialer> =>
  Layer.succeed(VsockDialer, { dial: (_, port) => Effect.flatMap(load, (vsock) => vsock.firecracker(path, port)) })
