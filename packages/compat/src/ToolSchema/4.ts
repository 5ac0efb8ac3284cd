/** A user's schema as a check of a tool's arguments or its result. */
import * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"
import * as SchemaIssue from "effect/SchemaIssue"
// The interpreter alone: `effect/Schema` takes far longer to load, and every user of the index would wait for it.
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

const checkOf =
  <R>(parse: (value: unknown) => Effect.Effect<unknown, SchemaIssue.Issue, R>): Check<unknown, R> =>
  (value) =>
    Effect.mapError(parse(value), issuesOf)

/** Each gives `undefined` for what is no schema of this Effect. */
export const encoding = <R>(schema: Encoder<unknown, R>): Check<unknown, R> | undefined =>
  SchemaAST.isAST(schema.ast) ? checkOf(SchemaParser.encodeUnknownEffect(schema, { errors: "all" })) : undefined

export const decoding = <R>(schema: Decoder<unknown, R>): Check<unknown, R> | undefined =>
  SchemaAST.isAST(schema.ast) ? checkOf(SchemaParser.decodeUnknownEffect(schema, { errors: "all" })) : undefined
