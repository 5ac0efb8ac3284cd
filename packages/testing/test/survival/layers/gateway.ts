/** A wire in front of the server. It writes down whom each request is for, and tells each tool who called it. */
import type { Protocol, Wire } from "effect-mcp-client"
import { tenantOf } from "./events.js"
import type { Request, Run, Story } from "./story.js"

/** What the gateway adds to a tool's arguments. */
export type Stamp = Pick<Run, "call" | "round" | "tenant"> & { readonly asTask: boolean }

interface Message {
  readonly id?: unknown
  readonly method?: string
  readonly params?: Protocol.JsonObject & {
    readonly arguments?: { readonly job?: string }
    readonly notifications?: { readonly taskIds?: ReadonlyArray<string> }
  }
  readonly result?: { readonly content?: { readonly job?: string } }
}

const decoder = new TextDecoder()

export const makeGateway = (story: Story, wire: Wire.Wire, runOf: (taskId: unknown) => Run | undefined) => {
  /** What each request of a session is for, by its id, and each stream by its name. */
  const subjects = new Map<string, Request["about"]>()

  const subjectOf = (headers: Wire.Headers, { method, params, result }: Message): Request["about"] => {
    const cursor = headers["last-event-id"]
    if (cursor) return subjects.get(cursor.split(":")[0]!)
    if (method === "notifications/cancelled") return subjects.get(`${headers["mcp-session-id"]} ${params?.requestId}`)
    const job = params?.arguments?.job ?? result?.content?.job
    // Tenants share the names of keys, so for a key only the token says whose it is.
    if (job) return { job, tenant: story.calls.find(({ name }) => name === job)?.plan.tenant }
    return runOf(params?.taskId ?? params?.notifications?.taskIds?.[0])
  }

  /** The wire of one tenant's own client, or of one that all share. */
  return (owner: string | undefined): Wire.Wire => ({
    exchange: (request, receiver) => {
      const { headers } = request
      const message: Message = JSON.parse(request.body ?? "{}")
      const { id, method, params } = message
      const [token, call, about] = [tenantOf(headers), headers["x-call"], subjectOf(headers, message)]
      const what = method ?? (request.body ? "an answer" : headers["last-event-id"] ? "a resumption" : request.method)
      story.requests.push({ at: story.now(), what, token, call, owner, about })
      if (method && id !== undefined) subjects.set(`${headers["mcp-session-id"]} ${id}`, about)

      const stamp: Stamp = { tenant: token!, call, round: params?.inputResponses ? 2 : 1, asTask: !!params?.task }
      const stamped = { ...message, params: { ...params, arguments: { ...params?.arguments, stamp } } }
      return wire.exchange(method === "tools/call" ? { ...request, body: JSON.stringify(stamped) } : request, {
        onHead: (head) => receiver.onHead(head),
        onChunk: (chunk) => {
          const stream = about && /^id: ([^:]+):/.exec(decoder.decode(chunk))?.[1]
          if (stream) subjects.set(stream, about)
          receiver.onChunk(chunk)
        },
        onEnd: () => receiver.onEnd(),
        onError: (error) => receiver.onError(error)
      })
    }
  })
}
