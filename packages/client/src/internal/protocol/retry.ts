/** When a request may be sent again. */
import type { TransportError } from "../../McpError.js"

const reads = new Set([
  "completion/complete",
  "initialize",
  "logging/setLevel",
  "notifications/initialized",
  "ping",
  "prompts/get",
  "prompts/list",
  "resources/list",
  "resources/read",
  "resources/subscribe",
  "resources/templates/list",
  "resources/unsubscribe",
  "server/discover",
  "tasks/get",
  "tools/list"
])

/** Running it twice does what running it once does. */
export const isHarmless = (method: string): boolean => reads.has(method)

const passingStatuses = new Set([408, 429, 500, 502, 503, 504])

/** The same request could fare better in a moment. A bad certificate or a web page will still be there. */
export const isPassing = (error: TransportError): boolean => {
  switch (error._tag) {
    case "Io":
      return (
        error.reason === "dns" || error.reason === "connect" || error.reason === "broken" || error.reason === "proxy"
      )
    case "Refused":
      return passingStatuses.has(error.status) || error.status >= 520
    case "ResumeExhausted":
    case "SessionLost":
    case "StreamEnded":
      return true
    default:
      return false
  }
}

/** `if-safe`: it may have run, so only a request that can run twice goes again. */
export const mayResend = (error: TransportError): "yes" | "if-safe" | "no" =>
  !isPassing(error) ? "no" : error.delivery === "not-run" ? "yes" : "if-safe"

/** For reopening a stream, where a 409 says that the server has not yet noticed the old one is gone. */
export const mayReopen = (error: TransportError): boolean =>
  error._tag === "Refused" && error.status === 409 ? true : error._tag !== "SessionLost" && isPassing(error)
