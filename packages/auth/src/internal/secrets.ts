/** Keeps the secrets that one client has handled out of its errors. Servers and stores quote what they refuse. */
import * as Redacted from "effect/Redacted"
import { isObject } from "#internal/protocol/messages"
import { Authorization } from "effect-mcp-client/McpError"
import { blanker, spellings } from "#internal/protocol/values/blank"

export interface Secrets {
  /** Takes note of a text, or of all that is `Redacted` within a value. */
  note(value: unknown): void
  clean(error: Authorization): Authorization
}

/** Room for every token that a sign-in keeps for revoking. */
const remembered = 128

/** A shorter secret would blank out ordinary words. */
const shortest = 8

/** So much of a secret is hidden although the rest was cut off. */
const telling = 16

export const isSecretParameter = (name: string): boolean =>
  /^(code|code_verifier|device_code|(.*_)?token(_hint)?|.*assertion|.*secret|password|software_statement)$/.test(name)

const redactedIn = (value: unknown): ReadonlyArray<string> => {
  if (Redacted.isRedacted(value)) return [String(Redacted.value(value))]
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(redactedIn) : []
}

const hide = (text: string, secrets: ReadonlyArray<string>): string => {
  const all = secrets.flatMap(spellings).join("\n")
  const pieces = Array.from({ length: text.length - telling + 1 }, (_, at) => text.slice(at, at + telling))
  return blanker([...secrets, ...pieces.filter((piece) => all.includes(piece))], shortest)(text)
}

/** Those that are `given` are never forgotten. */
export const makeSecrets = (given: ReadonlyArray<unknown>): Secrets => {
  const textsOf = (value: unknown) => (typeof value === "string" ? [value] : redactedIn(value))
  const lasting = given.flatMap(textsOf).map((secret) => secret.trim())
  const recent = new Set<string>()
  return {
    note(value) {
      for (const secret of textsOf(value)) {
        recent.delete(secret)
        recent.add(secret)
      }
      for (const oldest of recent) if (recent.size > remembered) recent.delete(oldest)
    },
    clean(error) {
      const secrets = [...lasting, ...recent]
      const [message, code] = [hide(error.message, secrets), error.code && hide(error.code, secrets)]
      if (message === error.message && code === error.code) return error
      return new Authorization({ message, code, missingScopes: error.missingScopes, delivery: error.delivery })
    }
  }
}
