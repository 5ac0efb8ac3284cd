/** The library's errors, in the terms of someone at a command line. */
import type { CallError } from "effect-mcp-client/McpError"
import type { Failure } from "./failure.js"

/** The library's remedies name its options. */
const flagNames: ReadonlyArray<readonly [RegExp, string]> = [
  [/\btls\.(ca|cert|key|passphrase)\b/g, "--$1"],
  [/[Tt]he `?(issuer|resource|proxy)`? option/g, "--$1"],
  [/`redirectUri`/g, "--redirect-uri"],
  [/(not stored: give it as) `client`/, "$1 --client-secret, with --client-id"],
  [/`clientMetadataUrl`|`client\.id`|the `client` option|`client`/g, "--client-id"],
  [/Raise the timeout/, "Raise --timeout"],
  [/Sign in, or check the token\./, "Check --token or the Authorization header, or leave it out and run emcp login."],
  [/ Give the contents of the file, not its path\./, ""]
]

const remedyFor = (error: CallError): string | undefined => {
  switch (error._tag) {
    case "Authorization":
      if (/may not use OAuth/.test(error.message)) return "If it takes an API key, give that with --token or --header."
      return error.code === "sign_in_required" ? "Run emcp login for this server, or give --token." : undefined
    case "Refused":
      return error.status === 404 || error.status === 405 ? "emcp doctor looks for the right path." : undefined
    case "Io":
      if (error.code === "EAI_AGAIN" || error.reason === "proxy") return "--proxy sets a proxy, or none."
      return /^The connection to http:.* before the reply/.test(error.message)
        ? "If this port expects TLS, write https:// before the address."
        : undefined
    case "RpcError":
      return error.data === undefined ? undefined : JSON.stringify(error.data, undefined, 2)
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
    error._tag === "RpcError"
      ? `The server declined (${error.code}): ${error.message}`
      : flagNames.reduce((text, [option, flag]) => text.replace(option, flag), error.message)
  return { cause, remedy: remedyFor(error) }
}
