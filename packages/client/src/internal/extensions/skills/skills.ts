/** The Skills extension. No file is read before it is asked for, and none is given before it is checked. */
import * as Effect from "#compat/Effect"
import { InvalidResult, TooLarge } from "../../../McpError.js"
import { fresh } from "../../client/Cache.js"
import type { Skills } from "../../client/Extensions.js"
import { invalidOption, invalidResult } from "../../protocol/errors.js"
import { limits } from "../../protocol/limits.js"
import type { ListKind } from "../../protocol/results.js"
import { shown } from "../../protocol/values/text.js"
import type { Skill } from "../../protocol/types.js"
import { offered } from "../offered.js"
import { flawOf, isSkill, isWithin, resolve, rootOf } from "./entry.js"
import { verify } from "./verify.js"

const list: ListKind<Skill> = { method: "skills/list", member: "skills", key: "uri", is: isSkill }

const withinLimits = ({ resources, uri }: Skill): Effect.Effect<void, TooLarge> => {
  const files = resources === "dynamic" ? [] : resources
  const past = (limit: number, what: string) =>
    new TooLarge({ message: `The skill ${shown(uri)} has more than ${limit} ${what}.`, limit, delivery: "not-run" })
  if (files.length > limits.skillFiles) return past(limits.skillFiles, "files")
  return files.reduce((sum, { size }) => sum + size, 0) > limits.skillBytes
    ? past(limits.skillBytes, "bytes")
    : Effect.void
}

export const skills: Skills = {
  list: (requester, reader) => Effect.andThen(offered(requester, "skills"), reader.list(list)),

  get: (requester, uri, options) =>
    Effect.gen(function* () {
      yield* offered(requester, "skills")
      const result = yield* requester.request("skills/get", { uri }, options)
      const { skill } = result
      if (isSkill(skill) && skill.uri === uri) return skill
      const flaw = flawOf(skill) ?? "the server gave another in its place"
      return yield* invalidResult(`The skill ${shown(uri)} cannot be used: ${flaw}.`, result)
    }),

  read: (reader, skill, path = "SKILL.md", options) =>
    Effect.gen(function* () {
      const flaw = flawOf(skill)
      if (flaw) return yield* invalidOption(`Give a skill as listSkills or getSkill gave it. With this one, ${flaw}.`)
      if (typeof path !== "string") return yield* invalidOption("The path of a skill's file is a string.")
      yield* withinLimits(skill)
      const { resources } = skill
      const uri = resolve(skill, path)
      if (resources === "dynamic" ? !isWithin(rootOf(skill.uri), uri) : !resources.some((file) => file.uri === uri)) {
        return yield* invalidOption(`The skill ${shown(skill.uri)} has no file ${shown(path)}.`)
      }
      const read = Effect.flatMap(reader.read(uri, options), (result) =>
        // The content is left out of the error, since it must not be used.
        Effect.mapError(verify(skill, uri, result), (problem) => {
          const message = `The file ${shown(uri)} ${problem}. If the skill has changed, get it again with getSkill.`
          return new InvalidResult({ message, delivery: "answered" })
        })
      )
      // A copy in the cache may be older than the entry.
      return yield* Effect.catchTag(read, "InvalidResult", () => fresh(read))
    })
}
