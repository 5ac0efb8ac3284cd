import * as Either from "effect/Either"
import * as Library from "#node/config/variables"
import { orUsage, type Failure } from "../failures/failure.js"

export type { Variables } from "#node/config/variables"

/** A flag takes the same `${…}` as a configuration file. */
export const expand = (text: string, variables: Library.Variables, where: string): Either.Either<string, Failure> =>
  orUsage(Library.expand(text, Library.among(variables), where))
