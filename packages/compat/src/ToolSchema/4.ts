/** A user's schema as a check of a tool's arguments or its result. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"
import * as SchemaIssue from "effect/SchemaIssue"
import * as SchemaParser from "effect/SchemaParser"
import type { Check, Issue } from "../issues.js"

export type { Check, Issue } from "../issues.js"

export type AnySchema<A, I, R> = Schema.Codec<A, I, R, R>

export type Encoder<A, R> = Schema.Codec<A, object, unknown, R>

export type Decoder<A, R> = Schema.Codec<A, unknown, R, unknown>

export const issuesOf = (issue: SchemaIssue.Issue): ReadonlyArray<Issue> =>
  SchemaIssue.makeFormatterStandardSchemaV1()(issue).issues.map(({ message, path = [] }) => ({
    message,
    path: path.map((step) => (typeof step === "object" ? step.key : step))
  }))

const all = { errors: "all" } as const

/** JSON would lose what is in a Set, an Option or an instance of a class. */
const isPlain = (value: unknown): boolean =>
  typeof value !== "object" ||
  value === null ||
  ([Array.prototype, Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
    Object.values(value).every(isPlain))

/**
 * Each gives `undefined` for what is no schema of this Effect. A schema's JSON form is used only where its own is not
 * JSON, since that form would write a `bigint` as a string and `undefined` as `null`.
 */
export const encoding = <R>(schema: Encoder<unknown, R>): Check<unknown, R> | undefined => {
  if (!SchemaAST.isAST(schema.ast)) return undefined
  const asJson = (value: unknown) => SchemaParser.encodeUnknownEffect(Schema.toCodecJson(schema))(value)
  return (value) =>
    SchemaParser.encodeUnknownEffect(
      schema,
      all
    )(value).pipe(
      Effect.flatMap((own): Effect.Effect<unknown, never, R> =>
        isPlain(own) ? Effect.succeed(own) : Effect.orElseSucceed(asJson(value), () => own)
      ),
      Effect.mapError(issuesOf)
    )
}

export const decoding = <R>(schema: Decoder<unknown, R>): Check<unknown, R> | undefined => {
  if (!SchemaAST.isAST(schema.ast)) return undefined
  const fromJson = (value: unknown) => SchemaParser.decodeUnknownEffect(Schema.toCodecJson(schema))(value)
  return (value) =>
    Effect.catch(SchemaParser.decodeUnknownEffect(schema, all)(value), (issue) =>
      Effect.mapError(fromJson(value), () => issuesOf(issue))
    )
}
