import { readFileSync } from "node:fs"
import type { ServerResponse } from "node:http"
import { basename, join } from "node:path"
import { onTestFinished } from "vitest"
import { listen, makeOfficialHandler } from "../src/servers/index.js"

/**
 * The showcase, for one test. A call's stream stops after its first progress, and `/cut` then breaks its connection.
 * `/` is an empty page, and the scripts of `folder` lie beside it.
 */
export const serve = async (folder: string) => {
  const { close, handle, seen } = makeOfficialHandler("session")
  let held: ServerResponse | undefined
  const { stop, url } = await listen((request, response) => {
    const path = request.url ?? "/"
    if (path === "/cut") return void (held?.destroy(), response.end())
    if (path.endsWith(".js")) {
      return void response.setHeader("content-type", "text/javascript").end(readFileSync(join(folder, basename(path))))
    }
    if (path !== "/mcp") return void response.setHeader("content-type", "text/html").end("<title>Page</title>")
    const write = response.write.bind(response)
    response.write = (chunk: Uint8Array) => {
      if (request.method === "POST" && Buffer.from(chunk).includes("notifications/progress")) {
        held = Object.assign(response, { write: () => true, end: () => response })
      }
      return write(chunk)
    }
    handle(request, response)
  })
  onTestFinished(() => stop().then(close))
  return { url, seen }
}
