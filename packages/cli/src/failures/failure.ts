/** What ends a command early, and the exit code for it. */
import * as Data from "effect/Data"
import * as Either from "effect/Either"
import * as Result from "#compat/Result"
import type { CallError, InvalidOption } from "effect-mcp-client/McpError"

/** Scripts depend on these numbers. docs/cli.md lists them. */
export const exitCodes = {
  Tool: 1,
  Usage: 2,
  Connection: 3,
  Authorization: 4,
  Declined: 5,
  Timeout: 6,
  Protocol: 7,
  File: 8,
  Internal: 70
} as const

export type Kind = keyof typeof exitCodes

/** A fault that the command found itself. Without a message, it has been reported already. */
export class Failure extends Data.TaggedError("Failure")<{ readonly kind: Kind; readonly message: string }> {}

export const usage = (message: string): Failure => new Failure({ kind: "Usage", message })

/** For what the library finds wrong with a file or an argument. */
export const asUsage = ({ message }: InvalidOption): Failure => usage(message)

export const kindOf = (error: Failure | CallError): Kind => {
  switch (error._tag) {
    case "Failure":
      return error.kind
    case "InvalidOption":
    case "Url":
      return error.delivery === "not-run" ? "Usage" : "Protocol"
    case "Io":
    case "ResumeExhausted":
    case "SessionLost":
    case "StreamEnded":
      return "Connection"
    case "Authorization":
      return "Authorization"
    case "Refused":
      return error.status === 401 || error.status === 403 ? "Authorization" : "Declined"
    case "RpcError":
      return "Declined"
    case "Timeout":
      return "Timeout"
    default:
      return "Protocol"
  }
}

export const orUsage = <A>(parsed: Result.Result<A, InvalidOption>): Either.Either<A, Failure> =>
  Result.isSuccess(parsed) ? Either.right(parsed.success) : Either.left(asUsage(parsed.failure))
