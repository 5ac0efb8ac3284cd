import { hasMethod, isId, sameId } from "./messages.js"
import type { Envelope, RequestId } from "./types.js"

export class RequestIds {
  private issued = 0

  next(): number {
    return ++this.issued
  }

  /** Whether it is the reply to another of these. A gateway that has to make an id up takes 0, 1 or a word. */
  isStray(message: Envelope, own: RequestId | undefined): boolean {
    if (hasMethod(message) || own === undefined || !isId(message.id) || sameId(message.id, own)) return false
    const number = Number(/^(?:\w+-)?(\d+)$/.exec(String(message.id))?.[1])
    return number > 1 && number <= this.issued
  }
}

/**
 * For all clients that share connections. HTTP/1.1 tells replies apart only by their order, so one that a server writes
 * twice goes to the next request, which may be another user's. Its id must show that.
 */
export const sharedIds = new RequestIds()
