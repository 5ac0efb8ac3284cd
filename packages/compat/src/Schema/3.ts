import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import * as Result from "../Result/3.js"

export * from "effect/Schema"
export { parseJson as fromJsonString, Redacted as RedactedFromValue, type Schema as Codec } from "effect/Schema"

export const Literals = <const Values extends readonly [string, ...Array<string>]>(
  values: Values
): Schema.Schema<Values[number]> => Schema.Literal(...values)

export const Union = <A, I, B, J>(
  members: readonly [Schema.Schema<A, I>, Schema.Schema<B, J>]
): Schema.Schema<A | B, I | J> => Schema.Union(...members)

export const Record = <A, I>(
  key: typeof Schema.String,
  value: Schema.Schema<A, I>
): Schema.Schema<Readonly<Record<string, A>>, Readonly<Record<string, I>>> => Schema.Record({ key, value })

export const optionalKey = <A, I>(
  schema: Schema.Schema<A, I>
): Schema.optionalWith<Schema.Schema<A, I>, { exact: true }> => Schema.optionalWith(schema, { exact: true })

export const matching = (pattern: RegExp): Schema.Schema<string> => Schema.String.pipe(Schema.pattern(pattern))

/** Words with a space between them. */
export const Words: Schema.Schema<ReadonlyArray<string>, string> = Schema.split(" ")

export const fromJwtPart = <A, I>(schema: Schema.Schema<A, I>): Schema.Schema<A, string> =>
  Schema.compose(Schema.StringFromBase64Url, Schema.parseJson(schema))

/** Gives the value, or the path of the first member that does not fit. The parser's own message would quote it. */
export const decodeQuietly = <A, I>(schema: Schema.Schema<A, I>, value: unknown): Result.Result<A, string> =>
  Either.match(Schema.decodeUnknownEither(schema)(value), {
    onRight: Result.succeed,
    onLeft: (error) => Result.fail(ParseResult.ArrayFormatter.formatErrorSync(error)[0]?.path.join(".") ?? "")
  })
