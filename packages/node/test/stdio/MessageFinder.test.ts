import { expect, it } from "#test/effect"
import * as fc from "effect/FastCheck"
import { MessageFinder } from "../../src/stdio/MessageFinder.js"
import { printable } from "../../src/stdio/text.js"

const rpc = (fields: object) => JSON.stringify({ jsonrpc: "2.0", ...fields })
const codes = ["\x1b[0m", "\x1b[2K\x1b[1G", "\x1b[?25l", "\uFEFF", "\r", "\0", "\x1b]0;a title\x07", "\x1b]2;b\x1b\\"]
const words = ["50%", "[INFO]", "{ a: 1 }", '{"level":30}', "}", "it's"]
const junk = fc.array(fc.constantFrom(...codes, ...words), { maxLength: 4 })
const awkward = fc
  .array(fc.constantFrom('"', "\\", "}", '{"', "]", "\x1b[0m", "\x9b1m", "\uFEFF"))
  .map((all) => all.join(""))

it.prop(
  "finds each message unchanged, and keeps the words around it",
  [fc.array(fc.tuple(junk, awkward), { minLength: 1, maxLength: 3 }), junk],
  ([parts, after]) => {
    const messages = parts.map(([, text], id) => rpc({ id, result: { text } }))
    const found = new MessageFinder().find(
      parts.map(([before], id) => before.join("") + messages[id]).join("") + after.join("")
    )
    expect(found.messages).toEqual(messages)
    const said = [...parts.flatMap(([before]) => before), ...after].filter((piece) => words.includes(piece))
    expect(printable(found.words).replaceAll(" ", "")).toBe(said.join("").replaceAll(" ", ""))
  },
  { fastCheck: { seed: 1, numRuns: 500 } }
)

const [reply, event] = [rpc({ id: 1, result: {} }), rpc({ method: "notifications/message", params: { data: 1 } })]
const answer = rpc({ id: 0, result: { roots: [] } })
const cutShort = '{"jsonrpc":"2.0","id":2,"result":{"items":[{"id":1,"result":3}'

it.each([
  ["a batch", [`\x1b[0m[${reply},${event}]`], [`[${reply},${event}]`]],
  ["a reply that names no version", ['\uFEFF{"id":1,"result":{}}'], ['{"id":1,"result":{}}']],
  ["a damaged message, but none of its parts", [cutShort], [cutShort]],
  ["a message after an open bracket", [`[${reply}`], [reply]],
  ["no data from a log", ['row {"id":1,"result":"ok"}'], []],
  ["no echo of a request", [`Received: ${rpc({ id: 1, method: "tools/call" })}`], []],
  ["no echo of an answer", [`got ${answer.replaceAll(":", ": ")}`], []],
  ["an announced event once", [`Sending: ${event}`, event, event, `sent ${event}`], [event, event]],
  ["equal events each time", [event, event, `.${event}`, `.${event}`, event], Array(5).fill(event)],
  ["nothing in endless openings", ['x{"a":'.repeat(200_000)], []]
])("gives %s", (_, lines, expected) => {
  const finder = new MessageFinder()
  finder.noteSent(answer)
  expect(lines.flatMap((line) => finder.find(line).messages)).toEqual(expected)
})
