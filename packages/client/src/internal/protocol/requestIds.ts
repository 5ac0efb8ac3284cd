/**
 * HTTP/1.1 tells replies apart only by their order, so a server that writes one twice gives it to the next request on
 * that connection, which may be another user's. So no two requests over HTTP in one process have the same number.
 */
import { hasMethod, sameId } from "./messages.js"
import type { Envelope, RequestId } from "./types.js"

let issued = 0

export const nextNumberForHttp = (): number => ++issued

/** Whether it is the reply to another request of ours. A gateway that has to make an id up takes 0, 1 or a word. */
export const isStray = (message: Envelope, own: RequestId | undefined): boolean => {
  if (hasMethod(message) || own === undefined || sameId(message.id, own)) return false
  const number = Number(/^(?:\w+-)?(\d+)$/.exec(String(message.id))?.[1])
  return number > 1 && number <= issued
}
