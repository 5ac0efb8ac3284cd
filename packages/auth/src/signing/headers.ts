/** Reads what an AAuth server says in its headers. */
import type * as Wire from "effect-mcp-client/Wire"
import * as Option from "effect/Option"
import { type Dictionary, isInnerList, parseDictionary, Token } from "structured-headers"

const parse = Option.liftThrowable(parseDictionary)

const dictionary = (header: string): Dictionary => Option.getOrElse(parse(header), () => new Map())

/** Servers differ on whether a word is a token or a string. */
const text = (item: unknown): string | undefined =>
  typeof item === "string" || item instanceof Token ? item.toString() : undefined

export type Requirement =
  | { readonly kind: "agent-token" | "person-token" }
  | { readonly kind: "approval" }
  | { readonly kind: "auth-token"; readonly resourceToken: string }
  | { readonly kind: "interaction"; readonly url: string; readonly code: string }
  | { readonly kind: "unmeetable"; readonly reason: string }

export const requirementOf = ({ "aauth-requirement": header }: Wire.Headers): Requirement | undefined => {
  if (header === undefined) return undefined
  const [item, parameters] = dictionary(header).get("requirement") ?? []
  const [resourceToken, url, code] = ["resource-token", "url", "code"].map((name) => text(parameters?.get(name)))
  const unmeetable = (reason: string): Requirement => ({ kind: "unmeetable", reason })
  const kind = text(item)
  switch (kind) {
    case "agent-token":
    case "person-token":
    case "approval":
      return { kind }
    case "auth-token":
      return resourceToken ? { kind, resourceToken } : unmeetable("requires an auth token but gave no resource-token")
    case "interaction":
      return url && code ? { kind, url, code } : unmeetable("requires an interaction but gave no url and code")
    case undefined:
      return unmeetable("sent a malformed AAuth-Requirement header")
    default:
      return unmeetable(`requires "${kind.slice(0, 40)}", which this agent does not support`)
  }
}

export interface SignatureError {
  readonly code: string
  /** The components that the server wants covered. */
  readonly required: ReadonlyArray<string>
}

export const signatureErrorOf = (headers: Wire.Headers): SignatureError | undefined => {
  const members = dictionary(headers["signature-error"] ?? "")
  const code = text(members.get("error")?.[0])?.slice(0, 40)
  const list = members.get("required_input")
  const required = list && isInnerList(list) ? list[0].flatMap(([item]) => text(item)?.toLowerCase() ?? []) : []
  return code === undefined ? undefined : { code, required }
}

/** Another token may be taken where this one was not. */
export const blamesToken = (error: SignatureError | undefined): boolean =>
  error?.code === "expired_jwt" || error?.code === "revoked_jwt"

export const describeRejection = ({ code }: SignatureError): string =>
  `rejected the signature (${code})${code === "clock_skew" ? ". Check this machine's clock" : ""}`

export const signatureKey = (jwt: string): string => `sig=jwt;jwt="${jwt}"`
