import type { EventStore, JSONRPCMessage } from "@modelcontextprotocol/server"

/** Keeps every event of one session in memory. An event's id is its place in the log. */
export const makeEventStore = (): EventStore => {
  const log: Array<{ readonly streamId: string; readonly message: JSONRPCMessage }> = []
  return {
    storeEvent: async (streamId, message) => String(log.push({ streamId, message }) - 1),
    replayEventsAfter: async (lastEventId, { send }) => {
      const last = log[Number(lastEventId)]
      if (last === undefined) throw new Error(`No event has the id ${lastEventId}`)
      // The length is read on every turn, so that events stored during the replay are sent too.
      for (let id = Number(lastEventId) + 1; id < log.length; id++) {
        const event = log[id]
        if (event?.streamId === last.streamId) await send(String(id), event.message)
      }
      return last.streamId
    }
  }
}
