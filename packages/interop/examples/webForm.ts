// A web backend that shows a tool's question as a form, and takes the answer even if it has restarted in between.
// Usage: tsx webForm.ts <MCP URL> <folder for its data> [port]
import { connect, type ElicitResult, type InputRequired, isMcpError, type ToolStep } from "effect-mcp-client/promise"
import { once } from "node:events"
import { mkdir, readFile, writeFile } from "node:fs/promises"
import { createServer, type IncomingMessage } from "node:http"
import { join } from "node:path"
import { text } from "node:stream/consumers"

const [url = "http://localhost:3001/mcp", folder = "refunds", port = "3000"] = process.argv.slice(2)

await mkdir(folder, { recursive: true, mode: 0o700 })
const client = await connect(url, { journal: join(folder, "journal") })

const escaped = (words: string) => words.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)

const form = (action: string, fields: string) =>
  `<form method="post" action="${action}">${fields}<button>Send</button></form>`

const field = (name: string, label: string) => `<label>${escaped(label)} <input name="${escaped(name)}"></label>`

/** The refund tool's forms have text fields only. */
const questionsIn = ({ requests }: InputRequired) =>
  Object.entries(requests).map(([id, { params }]) => ({
    id,
    message: params.message,
    names: params.mode === "url" ? [] : Object.keys(params.requestedSchema.properties ?? {})
  }))

/** The handle holds the call's arguments, so it stays here. The browser gets only a name that cannot be guessed. */
const pageFor = async (step: ToolStep): Promise<string> => {
  if (step._tag !== "InputRequired") {
    const { content } = step._tag === "Done" ? step.result : await client.awaitTask(step.handle)
    return content.map((part) => (part.type === "text" ? `<p>${escaped(part.text)}</p>` : "")).join("")
  }
  const name = crypto.randomUUID()
  await writeFile(join(folder, name), JSON.stringify(step), { mode: 0o600, flush: true })
  const parts = questionsIn(step).map(
    ({ id, message, names }) =>
      `<p>${escaped(message)}</p>${names.map((name) => field(`${id}.${name}`, name)).join("")}`
  )
  return form(`/answer/${name}`, parts.join(""))
}

const respond = async (request: IncomingMessage): Promise<string> => {
  if (request.method !== "POST") return form("/refund", field("invoice", "Invoice"))
  const posted = new URLSearchParams(await text(request))
  const name = /^\/answer\/([\da-f-]{36})$/.exec(request.url ?? "")?.[1]
  if (name === undefined) {
    const invoice = posted.get("invoice")
    // With a key, a form that is sent twice refunds once.
    return pageFor(await client.startTool("refund", { invoice }, { questions: "return", key: `refund-${invoice}` }))
  }
  const step: InputRequired = JSON.parse(await readFile(join(folder, name), "utf8"))
  const answers = questionsIn(step).map(({ id, names }): [string, ElicitResult] => [
    id,
    { action: "accept", content: Object.fromEntries(names.map((name) => [name, posted.get(`${id}.${name}`)])) }
  ])
  return pageFor(await client.resumeTool(step.handle, Object.fromEntries(answers)))
}

const server = createServer((request, response) => {
  const send = (status: number, page: string) =>
    response.writeHead(status, { "content-type": "text/html; charset=utf-8" }).end(page)
  respond(request).then(
    (page) => send(200, page),
    (error) => (isMcpError(error) ? send(400, escaped(error.message)) : send(404, "There is no such form."))
  )
}).listen(Number(port), "127.0.0.1")
await once(server, "listening")
const address = server.address()
console.log(`http://127.0.0.1:${typeof address === "object" ? address?.port : port}`)
