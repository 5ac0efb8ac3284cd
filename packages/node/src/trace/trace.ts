/** The wire as lines of text, without its secrets. */
import type { Head, Headers, Request, Wire } from "effect-mcp-client/Wire"
import { blanker, hidden } from "#internal/protocol/values/blank"
import { bare, namesSecret, plainHeader } from "#internal/protocol/values/secrets"
import { displayUrl } from "#internal/protocol/values/text"
import { LineSplitter } from "../stdio/lines.js"
import type { Tap } from "./Tap.js"

const longestLine = 16 * 1024 * 1024

const textMember = /("((?:[^"\\]|\\.){1,100})"\s*:\s*)"((?:[^"\\]|\\.)*)"/g

/** What makes a name in a message only sound like a secret's. Most keys there, such as an `issueKey`, open nothing. */
const harmless = /^progressToken$|-authenticate$|(?!^key$)(?<!(api|private|access).?)key/gi

const isSecretName = (name: string): boolean => namesSecret(name.replace(harmless, ""))

export interface Trace {
  readonly tap: Tap
  readonly around: (wire: Wire) => Wire
}

/** A value that was hidden once is hidden wherever it comes again, as in a server's echo. */
export const makeTrace = (write: (line: string) => void): Trace => {
  const secrets = new Set<string>()
  const hide = (value: string): string => {
    secrets.add(bare(value))
    return hidden
  }

  const tap: Tap = (direction, text) => {
    const blanked = text.replace(textMember, (whole, start: string, name: string, value: string) =>
      isSecretName(name) ? `${start}"${hide(value)}"` : whole
    )
    write(`${direction} ${blanker(secrets)(blanked)}`)
  }

  const showHeaders = (direction: ">" | "<", headers: Headers) => {
    for (const [name, value] of Object.entries(headers)) {
      const isOurs = plainHeader.test(name) || /^(connection|content-length|last-event-id)$/.test(name)
      const isPlain = direction === ">" ? isOurs : !/session|location/.test(name)
      tap(direction, `  ${name}: ${isPlain && !isSecretName(name) ? value : hide(value)}`)
    }
  }

  const showRequest = ({ body, headers, method, url }: Request) => {
    const query = [...url.searchParams].map(([name, value]) => `${name}=${hide(value)}`).join("&")
    tap(">", `${method} ${displayUrl(url)}${query && `?${query}`}`)
    showHeaders(">", headers)
    if (!body) return
    if (!headers["content-type"]?.includes("x-www-form-urlencoded")) return tap(">", body)
    const isPlain = (name: string) => ["grant_type", "scope", "resource", "client_id", "redirect_uri"].includes(name)
    tap(
      ">",
      [...new URLSearchParams(body)].map(([name, value]) => `${name}=${isPlain(name) ? value : hide(value)}`).join("&")
    )
  }

  const around = (wire: Wire): Wire => ({
    exchange: (request, receiver) => {
      const splitter = new LineSplitter(longestLine)
      let isForm = false
      const show = (lines: ReturnType<LineSplitter["push"]>) => {
        for (const line of lines) tap("<", typeof line === "string" && !isForm ? line : "(not shown)")
      }
      showRequest(request)
      return wire.exchange(request, {
        onHead: (head: Head) => {
          // GitHub's token endpoint answers with a form.
          isForm = head.headers["content-type"]?.includes("x-www-form-urlencoded") === true
          tap("<", `${head.status} to ${request.method} ${displayUrl(request.url)}`)
          showHeaders("<", head.headers)
          receiver.onHead(head)
        },
        onChunk: (chunk) => (show(splitter.push(chunk)), receiver.onChunk(chunk)),
        onEnd: () => (show(splitter.end()), receiver.onEnd()),
        onError: (error) => (tap("<", error.message), receiver.onError(error))
      })
    }
  })
  return { tap, around }
}
