/** What a 401 or 403 asks for. Pure. */
import { scopeList } from "../options/options.js"

export interface Demand {
  readonly error: string | undefined
  readonly description: string | undefined
  readonly scopes: ReadonlyArray<string>
  readonly resourceMetadata: string | undefined
  /** The server offers DPoP and not Bearer. */
  readonly dpopOnly: boolean
}

/** A parameter with a quoted or bare value, or else a word alone, which names a scheme. */
const part = /([^\s,="]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g

/** Reads the Bearer and DPoP challenges in a `WWW-Authenticate` header, wherever they stand among others. */
export const demandOf = (header: string | undefined): Demand => {
  const schemes = new Set<string>()
  const parameters = new Map<string, string>()
  let ours = false
  for (const [, word = "", quoted, bare] of (header ?? "").matchAll(part)) {
    const name = word.toLowerCase()
    const value = quoted?.replace(/\\(.)/g, "$1") ?? bare
    if (value === undefined) {
      schemes.add(name)
      ours = name === "bearer" || name === "dpop"
    } else if (ours && !parameters.has(name)) parameters.set(name, value)
  }
  return {
    error: parameters.get("error"),
    description: parameters.get("error_description"),
    scopes: scopeList(parameters.get("scope")),
    resourceMetadata: parameters.get("resource_metadata") || undefined,
    dpopOnly: schemes.has("dpop") && !schemes.has("bearer")
  }
}
