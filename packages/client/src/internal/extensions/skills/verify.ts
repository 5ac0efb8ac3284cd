/** Holds what was read to the entry that described it. A failure is the reason, in words. */
import * as Effect from "#compat/Effect"
import * as Encoding from "#compat/Encoding"
import * as Result from "#compat/Result"
import { rounded } from "../../protocol/values/largeIntegers.js"
import { limits } from "../../protocol/limits.js"
import { canonical } from "../../protocol/messages.js"
import type { ReadResourceResult, Skill, SkillFile } from "../../protocol/types.js"

const fileIn = ({ contents }: ReadResourceResult, uri: string): Result.Result<SkillFile, string> => {
  const { blob, mimeType, text } = contents.find((one) => one.uri === uri) ?? contents[0] ?? { uri }
  if (typeof text !== "string" && typeof blob !== "string") return Result.fail("came with no content")
  const bytes = typeof text === "string" ? new TextEncoder().encode(text) : Encoding.decodeBase64(String(blob))
  return bytes
    ? Result.succeed({ uri, mimeType, bytes, text: new TextDecoder().decode(bytes) })
    : Result.fail("is not Base64")
}

const digestOf = (bytes: Uint8Array): Effect.Effect<string> =>
  Effect.map(
    Effect.promise(() => crypto.subtle.digest("SHA-256", new Uint8Array(bytes))),
    (digest) => `sha256:${Encoding.encodeHex(new Uint8Array(digest))}`
  )

/** In the form in which it is compared. */
const frontMatterOf = (text: string): Effect.Effect<string, string> =>
  Effect.gen(function* () {
    const [first, ...lines] = text.split(/\r?\n/)
    const isFence = (line: string | undefined) => line?.trimEnd() === "---"
    const end = lines.findIndex(isFence)
    if (!isFence(first) || end < 0) return yield* Effect.fail("has no front matter")
    const { parse } = yield* Effect.promise(() => import("./yaml.js"))
    return yield* Effect.try({
      try: () =>
        canonical(JSON.parse(JSON.stringify(parse(`${lines.slice(0, end).join("\n")}\n`, { logLevel: "error" })))),
      catch: () => "has front matter that is not valid YAML"
    })
  })

export const verify = (skill: Skill, uri: string, result: ReadResourceResult): Effect.Effect<SkillFile, string> =>
  Effect.gen(function* () {
    const file = yield* Effect.fromResult(fileIn(result, uri))
    const { length } = file.bytes
    const listed = skill.resources === "dynamic" ? undefined : skill.resources.find((one) => one.uri === uri)
    if (listed && length !== listed.size)
      return yield* Effect.fail(`has a size of ${length} bytes, and not ${listed.size}`)
    if (length > limits.skillBytes) return yield* Effect.fail(`is past the limit of ${limits.skillBytes} bytes`)
    if (listed && (yield* digestOf(file.bytes)) !== listed.digest.toLowerCase()) {
      return yield* Effect.fail("has another digest than the skill lists")
    }
    if (uri === skill.uri && (yield* frontMatterOf(file.text)) !== canonical(rounded(skill.frontmatter))) {
      return yield* Effect.fail("has other front matter than the skill lists")
    }
    return file
  })
