import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"
import { issuesOf } from "../ToolSchema/4.js"

export * from "effect/Schema"

export const matching = (pattern: RegExp): Schema.Codec<string> => Schema.String.check(Schema.isPattern(pattern))

/** Words with a space between them. */
export const Words: Schema.Codec<ReadonlyArray<string>, string> = Schema.String.pipe(
  Schema.decodeTo(Schema.Array(Schema.String), {
    decode: SchemaGetter.transform((text) => text.split(" ")),
    encode: SchemaGetter.transform((words) => words.join(" "))
  })
)

export const fromJwtPart = <A, I>(schema: Schema.Codec<A, I>): Schema.Codec<A, string> =>
  Schema.StringFromBase64Url.pipe(Schema.decodeTo(Schema.fromJsonString(schema)))

/** Gives the value, or the path of the first member that does not fit. The parser's own message would quote it. */
export const decodeQuietly = <A, I>(schema: Schema.Codec<A, I>, value: unknown): Result.Result<A, string> =>
  Result.mapError(Schema.decodeUnknownResult(schema)(value), ({ issue }) => issuesOf(issue)[0]?.path.join(".") ?? "")
