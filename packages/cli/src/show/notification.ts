/** What a server volunteers, on one line. */
import type { Notification } from "effect-mcp-client/Protocol"
import * as McpClient from "effect-mcp-client/McpClient"
import { textOr } from "../input/json.js"
import { type Styled, styled } from "../terminal/output.js"
import { oneLine, spelt } from "../terminal/text.js"

export const isLog = ({ method }: Notification): boolean => method === "notifications/message"

export const describeNotification = (notification: Notification): ReadonlyArray<string | Styled> => {
  if (McpClient.isGap(notification)) {
    return [styled("yellow", "gap"), ` Some notifications may be missing. ${oneLine(notification.params.reason)}`]
  }
  const { _meta, ...params } = notification.params ?? {}
  const [name, detail] = isLog(notification)
    ? [[textOr(params.level) || "log", textOr(params.logger)].join(" "), spelt(params.data)]
    : [notification.method.replace(/^notifications\//, ""), textOr(params.uri) || spelt(params).replace(/^\{\}$/, "")]
  return [styled("cyan", oneLine(name)), detail && ` ${oneLine(detail)}`]
}
