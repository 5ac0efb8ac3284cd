/** Starts the server and the workers. Workers are plain JavaScript, so that no loader is measured with them. */
import { build } from "esbuild"
import { execFile, fork } from "node:child_process"
import { once } from "node:events"
import { writeFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"
import selfsigned from "selfsigned"

const inCache = (name: string) => fileURLToPath(new URL(`../.cache/${name}`, import.meta.url))

/** The server's listeners. `tls` speaks HTTP/1.1 alone, and `http2` offers both versions on TLS. */
export type Listener = "plain" | "tls" | "http2"

export const originOf = (listener: Listener, port: number): string =>
  `${listener === "plain" ? "http" : "https"}://127.0.0.1:${port}`

export interface Harness {
  portOf(listener: Listener): number
  /** Runs a script of this package to its end, and gives what it printed. */
  run(script: string, args: ReadonlyArray<string>): Promise<string>
  stop(): void
}

export const makeCertificate = (): { readonly cert: string; readonly key: string } => {
  const extensions = [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }]
  const pems = selfsigned.generate([{ name: "commonName", value: "bench" }], {
    keySize: 2048,
    algorithm: "sha256",
    extensions
  })
  return { cert: pems.cert, key: pems.private }
}

/** `node` is the program that runs the workers. */
export const startHarness = async (node = process.execPath): Promise<Harness> => {
  const sources = fileURLToPath(new URL("**/*.ts", import.meta.url))
  await build({ entryPoints: [sources], outdir: inCache(""), format: "esm", logLevel: "error" })
  const { cert, key } = makeCertificate()
  writeFileSync(inCache("ca.pem"), cert)
  const server = fork(inCache("server.js"), { execArgv: [], env: { BENCH_CERT: cert, BENCH_KEY: key } })
  const [addresses] = await once(server, "message")
  return {
    portOf: (listener) => addresses[listener].port,
    run: async (script, args) => {
      const env = args.some((arg) => arg.includes("https:")) ? { NODE_EXTRA_CA_CERTS: inCache("ca.pem") } : {}
      const flags = ["--expose-gc", "--no-warnings", inCache(script), ...args]
      return (await promisify(execFile)(node, flags, { env, timeout: 180_000 })).stdout
    },
    stop: () => void server.kill()
  }
}
