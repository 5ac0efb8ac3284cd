/** The library's errors, in the terms of someone at a command line. */
import type { CallError } from "effect-mcp-client/McpError"
import { writeJson } from "#internal/protocol/values/json"
import type { Failure } from "./failure.js"

/** The library's remedies name its options. test/advice.test.ts provokes them, so that a change of wording is noticed. */
const flagNames: ReadonlyArray<readonly [RegExp, string]> = [
  [/\btls\.(ca|cert|key|passphrase)\b/g, "--$1"],
  [/Set the `resource` option to false (.*), or to/, "Give --no-resource $1, or set --resource to"],
  [/set `parameters` to \{ (\w+): "([^"]*)" \}/g, "give --auth-param $1=$2"],
  [/set `assumePkce` to true/, "give --assume-pkce"],
  [/The `scopes` option/, "--scope"],
  [/the id and the secret in `client`/, "--client-id and --client-secret"],
  [/ Sign in, or check the token\./, ""],
  [/[Tt]he `?(issuer|resource|proxy)`? option/g, "--$1"],
  [/`redirectUri`/g, "--redirect-uri"],
  [/(not stored: give it as) `client`/, "$1 --client-secret, with --client-id"],
  [/`clientMetadataUrl`|`client\.id`|the `client` option|`client`/g, "--client-id"],
  [/\bLeave out protocolVersion\b/, "Leave out --revision"],
  [/the cwd option/, 'the entry\'s "cwd", or --cwd'],
  [/ \(`unsafeAllow\w+` [^)]*\)/, ""],
  [/Raise the timeout/, "Raise --timeout"],
  [/within `signInTimeout`/, "in time"],
  [/\. Give the contents of the file, not its path/, ""]
]

export const withFlags = (message: string): string =>
  flagNames.reduce((text, [option, flag]) => text.replace(option, flag), message)

export const lacksOAuth = (error: Failure | CallError): boolean =>
  error._tag === "Authorization" && error.message.includes("may not use OAuth")

const wrongPath = "emcp doctor looks for the right path."

const statusRemedies: Readonly<Record<number, string>> = {
  401: "The server did not accept the credentials. Check --token or --header, if you gave one.",
  403: "Use a token with more rights, or ask for them with emcp login --scope.",
  404: wrongPath,
  405: wrongPath
}

const remedyFor = (error: CallError): string | undefined => {
  switch (error._tag) {
    case "Authorization":
      if (lacksOAuth(error)) return "If it takes an API key, give that with --token or --header."
      if (error.code === "unsafe_address") return "Get a token in another way, and give it with --token."
      if (error.missingScopes) return "Run emcp login for this server, which will ask for it."
      return error.code === "sign_in_required" ? "Run emcp login for this server, or give --token." : undefined
    case "Refused":
      return statusRemedies[error.status]
    case "Io":
      return error.code === "EAI_AGAIN" || error.reason === "proxy" ? "--proxy sets a proxy, or none." : undefined
    case "RpcError":
      return error.data === undefined ? undefined : writeJson(error.data, undefined, 2)
    default:
      return undefined
  }
}

export interface Explained {
  readonly cause: string
  readonly remedy: string | undefined
}

export const explain = (error: Failure | CallError): Explained => {
  if (error._tag === "Failure") return { cause: error.message, remedy: undefined }
  const cause =
    error._tag === "RpcError" ? `The server declined (${error.code}): ${error.message}` : withFlags(error.message)
  return { cause, remedy: remedyFor(error) }
}
