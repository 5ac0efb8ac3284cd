import { describe, expect, it } from "vitest"
import { blanker } from "../src/internal/protocol/values/blank.js"
import { isOrdinary, namedIn, secretsIn } from "../src/internal/protocol/values/secrets.js"
import { displayUrl } from "../src/internal/protocol/values/text.js"

const uuid = "3f2b8c1e-5d4a-4b6f-9a7e-0c1d2e3f4a5b"
const key = "a1b2c3d4e5f6a7b8c9d0e1"

describe("among a server's arguments", () => {
  const inErrors = (args) => args.flatMap(namedIn).flatMap(secretsIn)
  const inDefinitions = (args) =>
    args.flatMap(namedIn).flatMap((one) => secretsIn(one).filter((found) => !isOrdinary(one, found)))

  it.each([
    [["--api-key", "s3cret-value"], "s3cret-value"],
    [["--token=c2VjcmV0cw=="], "c2VjcmV0cw=="],
    [["--env=GITHUB_PAT=s3cret-value"], "s3cret-value"],
    [["--secret", "DB_PWD=s3cret-value"], "s3cret-value"],
    [["PWD=s3cret-value"], "s3cret-value"],
    [["--header", "Authorization: Token s3cret-value"], "s3cret-value"],
    [[`API_KEY=${uuid}`], uuid],
    [["AWS_SECRET=/k7Md/ENG+bPxRfiCY"], "/k7Md/ENG+bPxRfiCY"],
    [["mongodb://ann:s3cret%40va+lue@a:1,b:2/db"], "s3cret@va+lue"],
    [["jdbc:postgresql://db/x?password=s3cret-value"], "s3cret-value"],
    [["--url=https://example.com/mcp?a=1&sig=s3cret+value"], "s3cret value"],
    [[`TOKEN_URL=https://example.com/${key}/mcp`], key],
    [[`https://example.com/mcp?key=${uuid}`], uuid],
    [[`https://example.com/${uuid}/mcp`], uuid]
  ])("%j has the secret %s", (args, secret) => expect(inDefinitions(args)).toContain(secret))

  it.each([
    [["--key-file", "keys/app.pem"], "keys/app.pem"],
    [["GOOGLE_APPLICATION_CREDENTIALS=/home/ann/app.json"], "/home/ann/app.json"],
    [["AUTH_URL=https://login.example.com"], "https://login.example.com"]
  ])("%j has %s, which only errors hide", (args, value) =>
    expect([inErrors(args), inDefinitions(args)]).toEqual([expect.arrayContaining([value]), []])
  )

  it.each([
    [["--model", "gpt-4o", "--model=gpt-4o-mini"]],
    [["AUTH_METHOD=password", "USE_AUTH=true", "GIT_AUTHOR=somebody"]],
    [["PWD=/home/somebody", "/home/somebody/Project2024/notes"]],
    [["--no-auth", "--read-only"]],
    [["https://example.com/v1.2.3-beta.1/2025-06-18/mcp?region=eu-west-1"]],
    [["postgres://postgres@localhost/db"]]
  ])("%j has no secret", (args) => expect(inErrors(args)).toEqual([]))
})

it("a URL is shown without its secrets", () =>
  expect(displayUrl(new URL(`https://ann:pw@example.com/v1/${key}/mcp?k=1#x`))).toBe(
    "https://example.com/v1/<redacted>/mcp"
  ))

describe("blanking", () => {
  const odd = 'my s3cret/"é"'

  it.each([
    ["every time", ["s3cret"], "s3cret, s3cret", "#, #"],
    ["in a URL", [odd], "?k=my%20s3cret%2F%22%C3%A9%22&", "?k=#&"],
    ["in a form", [odd], "k=my+s3cret%2F%22%C3%A9%22&", "k=#&"],
    ["in JSON", [odd], JSON.stringify({ odd }), '{"odd":"#"}'],
    ["a line of it", ["first-line\r\n  second-line"], "got second-line", "got #"],
    ["cut short", ["s3cret-value"], "a s3cret-v… b… s3cret…", "a #… b… #…"],
    ["not another word with its start", ["s3cret-value"], "s3cret-vase… s3cret-v", "s3cret-vase… s3cret-v"],
    ["one within another", ["s3cret", "my-s3cret-value"], "my-s3cret-value", "#"],
    ["two that overlap", ["abc-shared", "shared-xyz"], "abc-shared-xyz", "#"],
    ["not its own mark", ["s3cret", "redacted"], "s3cret", "#"],
    ["half a character", ["s3cret\ud83d"], "s3cret\ud83d", "#"],
    ["nothing short or missing", ["true", "", undefined], "true", "true"]
  ])("%s", (_, secrets, text, clean) => expect(blanker(secrets)(text)).toBe(clean.replaceAll("#", "<redacted>")))

  it.each(["a", "aaaaaaa…", "…", "s3cret"])("is quick on megabytes of %s", (unit) => {
    const text = unit.repeat(2e6 / unit.length)
    const started = performance.now()
    blanker([`${"a".repeat(2000)}b`, "s3cret"])(text)
    expect(performance.now() - started).toBeLessThan(4000)
  })
})
