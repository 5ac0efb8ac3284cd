import * as Either from "effect/Either"
import { describe, expect, it } from "vitest"
import { read, wantsJson } from "../src/usage/commandLine.js"
import { commands } from "../src/commands/index.js"
import { isAddress, isSurelyAddress, parseHeader, parseTime, withScheme } from "../src/connection/values.js"
import { grammarOf } from "../src/usage/grammar.js"
import { fileName } from "../src/show/save.js"
import { inert } from "../src/terminal/text.js"

const grammars = commands.map(({ descriptor }) => grammarOf(descriptor))
const orMessage = <A>(result: Either.Either<A, Error>) => Either.getOrElse(result, ({ message }) => message)
const request = (line: string) => orMessage(read(line.split(" "), grammars))

describe("the command line", () => {
  it.each([
    "call s t a=b=c --json -H x:1 --header y:2 --token p=q",
    "--token=p=q --json -Hx:1 call --header=y:2 s t a=b=c",
    "call --token old s -H x:1 t --json a=b=c -H y:2 --token p=q"
  ])("reads %s the same way", (line) => {
    const words = "call --json --header x:1 --header y:2 --token p=q -- s t a=b=c".split(" ")
    expect(request(line)).toEqual({ _tag: "Run", words })
  })

  it.each([
    ["tols s", "Did you mean tools?"],
    ["tools s --jsno", "Did you mean --json?"],
    ["call s t --message hi", "Arguments are written key=value."],
    ["call s", "<tool> is missing. Usage: emcp call <server> <tool> [key=value…]"],
    ["call stdio:npx -y server t", "Put quotes around a whole command"],
    ["info stdio:node server.js", "Put quotes around a whole command"],
    ["info s t", "too many arguments"],
    ["info s --token --json", "--token needs a value"],
    ["info s --log-level loud", "--log-level must be one of"],
    ["http://host/?key=secret tools", "A command comes before the server"]
  ])("explains %s", (line, message) => expect(request(line)).toContain(message))

  it.each([
    ["tools s --json --jsno", true],
    ["tols s --json", true],
    ["call s t -- --json", false],
    ["bridge s --json", false]
  ])("reports the fault in %s as JSON: %s", (line, json) => expect(wantsJson(line.split(" "), grammars)).toBe(json))

  it("has help for every command, argument and flag", () => {
    expect(request("help call")).toMatchObject({ _tag: "Help", topic: { name: "call" } })
    const all = grammars.flatMap((grammar) => [grammar, ...grammar.args, ...grammar.flags])
    expect(all.filter(({ description }) => description === "" || /^This /.test(description))).toEqual([])
  })
})

describe("values", () => {
  it("tells an address from a name when a config file is given", () => {
    const addresses = ["localhost:3001/mcp", ":3001", "[::1]:80/mcp", "unix:/a.sock", "https://example.com"]
    expect([...addresses, "my.server", "plugin:docs", "org/server"].filter(isSurelyAddress)).toEqual(addresses)
  })

  it.each([
    ["localhost:3001/mcp", "http://localhost:3001/mcp"],
    [":3001/mcp", "http://localhost:3001/mcp"],
    ["[::1]:80", "http://[::1]:80"],
    ["127.0.0.1/mcp", "http://127.0.0.1/mcp"],
    ["localhost.example.com/mcp", "https://localhost.example.com/mcp"],
    ["example.com/mcp?next=http://x", "https://example.com/mcp?next=http://x"],
    ["unix:/run/a.sock", "unix:/run/a.sock"]
  ])("takes %s for %s", (typed, url) => expect([isAddress(typed), withScheme(typed)]).toEqual([true, url]))

  it("takes other words for names", () =>
    expect(["github", "microsoft/mark.it", "my server"].filter(isAddress)).toEqual([]))

  it("reads times", () => {
    const times = ["90", "1.5s", "250ms", "5 Minutes", "1h"].map((text) => orMessage(parseTime(text, "--timeout")))
    expect(times).toEqual([90_000, 1500, 250, 300_000, 3_600_000])
    expect(["0", "-1", "soon", "5w"].filter((text) => Either.isRight(parseTime(text, "--timeout")))).toEqual([])
  })

  it("reads headers, and repeats no value in an error", () => {
    const header = (line: string) => orMessage(parseHeader(line, { KEY: "${OTHER}$&" }))
    expect(header("X-Key:a: ${KEY}=")).toEqual(["x-key", "a: ${OTHER}$&="])
    expect(header("X-Key=a:b")).toEqual(["x-key", "a:b"])
    expect(header("X-Key: secret ${GONE}")).toBe(
      "The header X-Key uses the environment variable GONE, which is not set."
    )
    expect(header("Bearer secret")).toBe("Write a header as --header 'Name: value', in quotes.")
  })
})

describe("what a server sends", () => {
  it("loses its control characters, and as JSON keeps its meaning", () => {
    const text = "a\x1b[2J\x07\r\x7f\x9b\u202eé\t\n👩‍💻"
    expect(inert(text)).toBe("a\\u001b[2J\\u0007\\u000d\\u007f\\u009b\\u202eé\t\n👩‍💻")
    expect(JSON.parse(inert(JSON.stringify(text)))).toBe(text)
  })

  it.each([
    ["file:///a/r%C3%A9sum%C3%A9%202.pdf?x=/y", "", "mcp-résumé-2.pdf"],
    ["file:///..%2F..%5C.npmrc", "", "mcp-npmrc.bin"],
    ["..", "image/png; q=1", "mcp-file.png"],
    ["shot.exe", "image/jpeg", "mcp-shot.jpg"],
    ["x".repeat(999), "constructor", `mcp-${"x".repeat(50)}.bin`]
  ])("is saved under a safe name", (hint, mimeType, name) => {
    const { extension, stem } = fileName(hint, mimeType)
    expect(stem + extension).toBe(name)
  })
})
