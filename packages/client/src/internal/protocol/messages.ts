import { readJson, writeJson } from "./values/json.js"
import { isLargeInteger } from "./values/largeIntegers.js"
import type {
  Envelope,
  Gap,
  JsonObject,
  Notification,
  NotificationOf,
  NotificationParams,
  Request,
  RequestId,
  SamplingContent,
  SamplingMessage
} from "./types.js"

export const Code = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  resourceNotFound: -32002,
  headerMismatch: -32020,
  missingCapability: -32021,
  unsupportedVersion: -32022,
  notFound: -32023,
  urlElicitationRequired: -32042
} as const

export const Meta = {
  protocolVersion: "io.modelcontextprotocol/protocolVersion",
  clientInfo: "io.modelcontextprotocol/clientInfo",
  clientCapabilities: "io.modelcontextprotocol/clientCapabilities",
  logLevel: "io.modelcontextprotocol/logLevel",
  serverInfo: "io.modelcontextprotocol/serverInfo",
  subscriptionId: "io.modelcontextprotocol/subscriptionId"
} as const

export const acknowledgement = "notifications/subscriptions/acknowledged"

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isLargeInteger(value)

const nothing: JsonObject = Object.freeze({})

export const objectOr = (value: unknown): JsonObject => (isObject(value) ? value : nothing)

export const isId = (value: unknown): value is RequestId =>
  typeof value === "string" || typeof value === "number" || isLargeInteger(value)

/** True of requests too. Some servers repeat the request's method in their reply. */
export const hasMethod = (message: Envelope): message is Notification =>
  typeof message.method === "string" && !message.result && !message.error

export const isRequest = (message: Envelope): message is Request => hasMethod(message) && isId(message.id)

/** Go servers leave out a result that is empty. */
export const isReply = (message: Envelope): boolean =>
  !hasMethod(message) && ("result" in message || "error" in message || (message.jsonrpc === "2.0" && isId(message.id)))

/** Some servers send a numeric id back as a string. */
export const sameId = (a: unknown, b: unknown): boolean => a === b || (isId(a) && isId(b) && String(a) === String(b))

export const metaOf = (message: Envelope): JsonObject => objectOr(objectOr(message.params)._meta)

export interface Declined {
  readonly code: number
  readonly message: string
  readonly data?: unknown
}

/** A reply's `error`. One that is `null` beside a result is none, and a bare string is taken as the message. */
export const errorOf = ({ error }: Envelope): Declined | undefined => {
  if (!error) return undefined
  const { code, data, message } = objectOr(error)
  return {
    code: typeof code === "number" && Number.isFinite(code) ? code : Code.internal,
    message: typeof message === "string" ? message : typeof error === "string" ? error : "No reason given",
    data
  }
}

/** `undefined` for text that is not JSON, since no JSON stands for that value. */
export const parseJson = (text: string): unknown => {
  try {
    return readJson(text)
  } catch {
    return undefined
  }
}

/** JSON text to compare by. Servers in Go and Python may order an object's members differently in each run. */
export const canonical = (value: unknown): string =>
  writeJson(value ?? null, (_, part: unknown) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part
  )

/** The JSON in the body of a refusal, which a server that answers everything with events puts in one. */
export const jsonIn = (body: string): unknown => parseJson(body) ?? parseJson(/^data:(.*)/m.exec(body)?.[1] ?? "")

/** The messages in a value: itself, or the members of a batch. */
export const messagesIn = (value: unknown): ReadonlyArray<Envelope> =>
  (Array.isArray(value) ? value : [value]).filter((one) => isObject(one) && (hasMethod(one) || isReply(one)))

export const gap = (reason: string, details?: Omit<Gap["params"], "reason">): Gap => ({
  jsonrpc: "2.0",
  method: "effect-mcp-client/gap",
  params: { reason, ...details }
})

export const isGap = (notification: Notification): notification is Gap =>
  notification.method === "effect-mcp-client/gap"

/** Narrows a notification by its method. Its params are the server's word, and are not checked. */
export const isNotification = <Method extends keyof NotificationParams>(
  notification: Notification,
  method: Method
): notification is NotificationOf<Method> => notification.method === method

const samplingTypes = new Set<unknown>(["text", "image", "audio", "tool_use", "tool_result"])

const isSamplingContent = (block: unknown): block is SamplingContent => samplingTypes.has(objectOr(block).type)

/** A sampling message's content as a list, whether it has one block or several. Blocks of unknown types are left out. */
export const samplingContent = ({ content }: SamplingMessage): Array<SamplingContent> =>
  [content].flat().filter(isSamplingContent)

/** An object or a list that nothing can be missing from. */
export const isWholeJson = (text: string): boolean => typeof parseJson(text) === "object"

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
