/** The floor: a request, a JSON.parse, and nothing of the protocol. */
import { Pool } from "undici"
import { type Connect, member, textOf } from "./types.js"

export const connect: Connect = async ({ url }) => {
  const { origin, pathname, search } = new URL(url)
  const pool = new Pool(origin, { allowH2: true })
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" }
  let id = 0
  const send = (method: string, params: object) =>
    new Promise<unknown>((resolve, reject) => {
      const chunks: Array<Buffer> = []
      const body = JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })
      pool.dispatch(
        { method: "POST", path: pathname + search, headers, body },
        {
          onConnect: () => {},
          onHeaders: () => true,
          onData: (chunk) => chunks.push(chunk) > 0,
          onError: reject,
          onComplete: () => {
            const text = Buffer.concat(chunks).toString()
            resolve(member(JSON.parse(text.slice(text.indexOf("{"))), "result"))
          }
        }
      )
    })
  return {
    call: async (name, args) => textOf(await send("tools/call", { name, arguments: args })),
    list: async () => Number(member(member(await send("tools/list", {}), "tools"), "length")),
    close: () => pool.close()
  }
}
