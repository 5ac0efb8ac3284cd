import { Refused } from "../../McpError.js"
import { blanker } from "../protocol/values/blank.js"
import { describeChallenge, describeRefusal } from "../protocol/responses.js"
import { isKey, plainHeader } from "../protocol/values/secrets.js"
import { displayUrl } from "../protocol/values/text.js"
import type { Delivery } from "../protocol/types.js"
import type * as Wire from "../../Wire.js"
import { inBrowser } from "../runtime/inBrowser.js"

/** Whatever a request carried that an error must not: a whole value, and the part after a scheme such as `Bearer`. */
export const secretsOf = ({ headers, url }: Pick<Wire.Request, "headers" | "url">): ReadonlyArray<string> => [
  ...Object.entries(headers)
    .filter(([name]) => !plainHeader.test(name))
    .flatMap(([, value]) => [value, value.slice(value.indexOf(" ") + 1)]),
  ...url.pathname.split("/").filter(isKey),
  url.search.slice(1),
  ...url.searchParams.values()
]

/** A session-era request without a session id, to a server that wants one: a browser may have hidden the id it issued. */
const lacksSession = ({ headers }: Wire.Request, { status }: Wire.Head, body: string): boolean =>
  status === 400 && !headers["mcp-session-id"] && !headers["mcp-method"] && /session|not initiali[sz]ed/i.test(body)

export const refusal = (request: Wire.Request, head: Wire.Head, text: string, delivery: Delivery): Refused => {
  const { "mcp-session-id": issued, "aauth-access": _token, location, ...rest } = head.headers
  const blank = blanker([...secretsOf(request), issued])
  const headers = Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, blank(value)]))
  const body = blank(text)
  let message = describeRefusal(displayUrl(request.url), head.status, location ? "" : body)
  message += describeChallenge(headers["www-authenticate"] ?? "")
  if (location && URL.canParse(location, request.url.href)) {
    const target = new URL(location, request.url)
    // A server behind a proxy that ends TLS for it thinks that it is on http.
    const downgrades = request.url.protocol === "https:" && target.protocol === "http:"
    if (downgrades) target.protocol = "https:"
    headers.location = displayUrl(target)
    message += downgrades
      ? ` It points to an address without TLS, which is never followed. Try ${headers.location} if it is the server's.`
      : ` It points to ${headers.location}, which is not followed: use that URL if it is the server's.`
  }
  if (inBrowser && lacksSession(request, head, body)) {
    message += " Check that the server lists Mcp-Session-Id in Access-Control-Expose-Headers."
  }
  return new Refused({ message, status: head.status, headers, body: location ? "" : body, delivery })
}
