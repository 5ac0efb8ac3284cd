/** `key=value`, `key:=json` and `key@=file` on the command line. */
import * as Either from "effect/Either"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { type Failure, usage } from "../failures/failure.js"
import { parseExactJsonc } from "../input/json.js"
import { didYouMean, nearMatches } from "../usage/near.js"
import { clip } from "../terminal/text.js"
import { type Field, fieldsOf, type Shape, shapeOf, typeName } from "./shape.js"
import { valueOf } from "./value.js"

export interface Pair {
  readonly key: string
  readonly text: string
  readonly isJson: boolean
  /** `text` is a path, and `bytes` come once it has been read. */
  readonly isFile?: boolean
  readonly bytes?: Uint8Array
}

export const parsePairs = (words: ReadonlyArray<string>): Either.Either<ReadonlyArray<Pair>, Failure> =>
  Either.all(
    words.map((word) => {
      const [, key, sign, text = ""] = /^\s*([^=\s{][^=]*?)\s*([:@]?=)(.*)$/s.exec(word) ?? []
      if (key !== undefined) return Either.right({ key, text, isJson: sign === ":=", isFile: sign === "@=" })
      const remedy = word.trim().startsWith("{") ? "JSON goes after --args" : "Quote a value that has spaces"
      return Either.left(usage(`"${clip(word, 60)}" is not of the form key=value. ${remedy}.`))
    })
  )

const signature = (fields: ReadonlyArray<Field>): string =>
  fields.map(({ name, shape }) => `${name}=<${typeName(shape)}>`).join(" ")

/** Most servers ignore a key that they do not know, so a misspelt one would change the call unnoticed. */
const isMistake = (key: string, names: ReadonlyArray<string>, schema: JsonObject): boolean =>
  schema.patternProperties === undefined &&
  (schema.additionalProperties === false || (!schema.additionalProperties && nearMatches(key, names).length > 0))

/** A file is sent as its text, line ends and all, unless the schema asks for base64. */
const textOf = ({ bytes, key, text }: Pair, shape: Shape): Either.Either<string, Failure> => {
  if (bytes === undefined) return Either.right(text)
  if (shape.isBase64 || shape.items().isBase64) return Either.right(Buffer.from(bytes).toString("base64"))
  return Either.try({
    try: () => new TextDecoder("utf-8", { fatal: true }).decode(bytes),
    catch: () =>
      usage(`${text} is not UTF-8 text, and the schema does not say that ${key} takes base64. Encode it first.`)
  })
}

/** The values of the pairs, in the schema's types. A key that is repeated adds to its list. */
export const typed = (pairs: ReadonlyArray<Pair>, schema: JsonObject): Either.Either<JsonObject, Failure> =>
  Either.gen(function* () {
    const fields = fieldsOf(schema)
    const names = fields.map(({ name }) => name)
    const values = new Map<string, unknown>()
    for (const pair of pairs) {
      const { isJson, key } = pair
      const field = fields.find(({ name }) => name === key)
      if (field === undefined && !isJson && isMistake(key, names, schema)) {
        const known = fields.length > 0 ? `It takes ${signature(fields)}` : "It takes none."
        return yield* Either.left(usage(`There is no argument "${key}". ${didYouMean(key, names, known)}`))
      }
      const shape = field?.shape ?? shapeOf(schema.additionalProperties, schema)
      const text = yield* textOf(pair, shape)
      const value = yield* isJson ? parseExactJsonc(text, `The JSON for ${key}`) : valueOf(text, shape, key)
      if (values.has(key) && !shape.types.includes("array")) {
        return yield* Either.left(usage(`${key} is given twice, and is not a list.`))
      }
      values.set(key, values.has(key) ? [values.get(key), value].flat() : value)
    }
    return Object.fromEntries(values)
  })

export const requireAll = (
  values: JsonObject,
  schema: JsonObject,
  owner: string
): Either.Either<JsonObject, Failure> => {
  const missing = fieldsOf(schema).filter(({ name, required }) => required && !Object.hasOwn(values, name))
  return missing.length === 0 ? Either.right(values) : Either.left(usage(`${owner} needs ${signature(missing)}`))
}
