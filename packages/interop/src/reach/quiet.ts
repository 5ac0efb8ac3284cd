import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server"
import { randomUUID } from "node:crypto"
import { z } from "zod"
import { makeEventStore } from "../servers/eventStore.js"
import { listen, type RunningOfficial, type Seen } from "../servers/index.js"
import { toListener } from "../servers/official.js"
import { initialState, makeShowcase } from "../servers/showcase.js"

export type Upstream = Pick<RunningOfficial, "port" | "seen" | "stop">

const Message = z.object({ method: z.string().optional() }).catch({})

/** The showcase for one session, with the SDK's own rare keep-alives, so that a proxy finds its streams silent. */
export const startQuietSession = async (): Promise<Upstream> => {
  const seen: Array<Seen> = []
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    eventStore: makeEventStore(),
    retryInterval: 5
  })
  await makeShowcase(initialState()).connect(transport)
  const { port, stop } = await listen(
    toListener(async (request) => {
      const body: unknown = await request
        .clone()
        .json()
        .catch(() => undefined)
      seen.push({ verb: request.method, headers: Object.fromEntries(request.headers), ...Message.parse(body) })
      return transport.handleRequest(request)
    })
  )
  return { port, seen, stop: () => stop().then(() => transport.close()) }
}
