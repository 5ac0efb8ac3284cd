/** `--headers-timeout` and `--body-timeout`, which bound each HTTP exchange. */
import { Io } from "effect-mcp-client/McpError"
import type { Control, Wire } from "effect-mcp-client/Wire"

/** In milliseconds. */
export interface Patience {
  /** For a response's headers. */
  readonly headers: number | undefined
  /** For each next piece of its body. */
  readonly body: number | undefined
}

const awaited = { headers: "no response headers", body: "nothing more of its response" }

/** Node fires a longer timer at once. */
const longest = 2 ** 31 - 1

/** The request has left, so a tool may have run. Time in which we do not read is not the server's. */
export const withPatience = (wire: Wire, patience: Patience): Wire => ({
  exchange: (request, receiver) => {
    let timer: NodeJS.Timeout | undefined
    let stage: keyof Patience | undefined = "headers"
    let isPaused = false
    const wait = (next: keyof Patience | undefined) => {
      clearTimeout(timer)
      stage &&= next
      const [now, limit] = [stage, stage && patience[stage]]
      if (now && limit !== undefined && !isPaused)
        timer = setTimeout(() => giveUp(now, limit), Math.min(limit, longest))
    }
    const giveUp = (part: keyof Patience, limit: number) => {
      wait(undefined)
      control.abort()
      const message = `The server sent ${awaited[part]} within the ${limit / 1000} s of --${part}-timeout.`
      receiver.onError(new Io({ reason: "broken", code: "ETIMEDOUT", message, delivery: "unknown" }))
    }
    wait("headers")
    const control: Control = wire.exchange(request, {
      onHead: (head) => (wait("body"), receiver.onHead(head)),
      onChunk: (chunk) => (wait("body"), receiver.onChunk(chunk)),
      onEnd: () => (wait(undefined), receiver.onEnd()),
      onError: (error) => (wait(undefined), receiver.onError(error))
    })
    return {
      pause: () => ((isPaused = true), wait(stage), control.pause()),
      resume: () => ((isPaused = false), wait(stage), control.resume()),
      abort: () => (wait(undefined), control.abort()),
      disown: () => control.disown?.()
    }
  }
})
