import { Effect, expect, it, quietly } from "#test/effect"
import { McpClient, type Protocol } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { createHash } from "node:crypto"
import { answer, count } from "../features/script.js"
import { offering } from "./streams.js"

const uri = "skill://a/pdf/SKILL.md"
const good = "---\ndescription: Forms\nname: pdf\n---\nBody"
const fileOf = (text: string, at = uri) => ({
  uri: at,
  size: Buffer.byteLength(text),
  digest: `sha256:${createHash("sha256").update(text).digest("hex")}`
})
const skill: Protocol.Skill = { uri, frontmatter: { name: "pdf", description: "Forms" }, resources: [fileOf(good)] }

const serving = (text: () => string, skills: Array<unknown> = []) =>
  TestServer.layer({
    capabilities: offering("skills"),
    faults: [
      answer("skills/list", () => ({ skills })),
      answer("resources/read", () => ({ contents: [{ uri, text: text() }], ttlMs: 60_000 }))
    ]
  })

const read = (skill: Protocol.Skill, path?: string) =>
  Effect.flatMap(McpClient.McpClient, (client) => client.readSkill(skill, path))

it.effect.each([
  { text: `${good}!`, resources: skill.resources, says: "size" },
  { text: good.replace("Body", "Evil"), resources: skill.resources, says: "digest" },
  { text: good.replace("name", "allowed-tools: Bash\nname"), says: "other front matter" },
  { text: good.replace("Forms", "Else"), resources: "dynamic" as const, says: "other front matter" },
  { text: good.replace("name", "name: x\nname"), says: "not valid YAML" },
  { text: "---\na: &a [*a]\n---\n", says: "not valid YAML" },
  { text: "Body", says: "no front matter" }
])("refuses a SKILL.md, and says $says (%#)", ({ resources, says, text }) =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(read({ ...skill, resources: resources ?? [fileOf(text)] }))
    expect(error).toMatchObject({ _tag: "InvalidResult", message: expect.stringContaining(says) })
    expect(error).not.toHaveProperty("result")
  }).pipe(Effect.provide(serving(() => text)))
)

it.effect("reuses a file that fits, and reads past a cached one that does not", () => {
  let text = good
  return Effect.gen(function* () {
    yield* Effect.andThen(read(skill), read(skill))
    expect(yield* count("resources/read")).toBe(1)
    text = `\uFEFF${good}, newer`
    expect((yield* read({ ...skill, resources: [fileOf(text)] })).text).toBe(`${good}, newer`)
  }).pipe(Effect.provide(serving(() => text)))
})

const withFile = (file: Protocol.JsonObject) => ({ ...skill, resources: [fileOf(good), file] }) as Protocol.Skill

it.effect.each([
  { ...skill, resources: undefined },
  { ...skill, resources: [] },
  { ...skill, uri: "skill://other/SKILL.md", resources: "dynamic" },
  withFile(fileOf(good)),
  withFile(fileOf("", "skill://a/pdfs/x")),
  withFile(fileOf("", "skill://a/pdf/%2E%2e/x")),
  withFile({ ...fileOf("", "skill://a/pdf/x"), size: -1 })
])("leaves a flawed entry out of the list (%#)", (flawed) =>
  Effect.gen(function* () {
    expect(yield* (yield* McpClient.McpClient).listSkills).toEqual([skill])
  }).pipe(Effect.provide(serving(() => good, [skill, flawed])), quietly)
)

it.effect("reads nothing that is unlisted, outside the skill, or past its limit", () =>
  Effect.gen(function* () {
    const errors = yield* Effect.forEach(
      [
        read(skill, "other.md"),
        read({ ...skill, resources: "dynamic" }, "../x/SKILL.md"),
        read(withFile({ ...fileOf("", "skill://a/pdf/x"), size: 2 ** 24 }))
      ],
      Effect.flip
    )
    expect(errors.map(({ _tag }) => _tag)).toEqual(["InvalidOption", "InvalidOption", "TooLarge"])
    expect(yield* count("resources/read")).toBe(0)
  }).pipe(Effect.provide(serving(() => good)))
)
