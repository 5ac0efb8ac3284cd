import { expect, it } from "vitest"
import { ProbeFilter } from "../../src/stdio/ProbeFilter.js"

const errors = (method: string) =>
  ["Ping", "Initialize", "CallTool"].flatMap((name) => [
    `${name}Request.method`,
    `  Input should be 'x' [type=literal_error, input_value='${method}', input_type=str]`,
    "    For further information visit https://errors.example/literal_error"
  ])
const count = "3 validation errors for ClientRequest"
const frames = ['  File "server.py", line 7, in <module>', "    run()"]
const traceback = (method: string) => [
  "Traceback (most recent call last):",
  ...frames,
  `ValidationError: ${count}`,
  ...errors(method)
]

const forms = Object.entries({
  plain: (method: string) => [`WARNING:root:Failed to validate request: ${count}`, ...errors(method)],
  rich: (method: string) => [
    "[01/02/26 03:04:05] WARNING  Failed to validate request: 3        session.py:363",
    ...errors(method)
      .flatMap((line) => line.match(/.{1,31}/g) ?? [])
      .map((part) => " ".repeat(29) + part)
  ],
  traceback,
  group: (method: string) => [
    "  + Exception Group Traceback (most recent call last):",
    ...frames.map((line) => `  | ${line}`),
    "  +-+---------------- 1 ----------------",
    ...traceback(method).map((line) => `    | ${line}`),
    "    +------------------------------------"
  ]
})

const shown = (filter: ProbeFilter, lines: Array<string>) =>
  lines.flatMap((line) => filter.push(line)).flatMap(({ aboutProbe, text }) => (aboutProbe ? [] : [text]))

it.each(forms)("hides the %s form, and passes other words at once", (_, form) => {
  const [filter, lines] = [new ProbeFilter(), form("server/discover")]
  const later = ["[01/02/26 03:04:06] INFO     Visit this address", `${" ".repeat(29)}to sign in`]
  expect(shown(filter, ["  banner"])).toEqual(["  banner"])
  const middle = lines.findIndex((line) => line.includes("CallToolRequest"))
  expect(shown(filter, [...lines.slice(0, middle), "Sign in"])).toEqual(["Sign in"])
  expect(shown(filter, [...lines.slice(middle), ...later])).toEqual(later)
  const crash = ["Traceback (most recent call last):", ...frames, "KeyError: 'API_KEY'"]
  expect(shown(filter, crash)).toEqual(crash)
})

it.each(forms)("passes on the %s form when it is about another request", (_, form) => {
  const [filter, lines] = [new ProbeFilter(), form("tools/other")]
  expect(shown(filter, form("server/discover"))).toEqual([])
  expect([...shown(filter, lines), ...filter.release().map(({ text }) => text)]).toEqual(lines)
})
