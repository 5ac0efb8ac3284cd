import { type Journal, postgresJournal, redisJournal } from "effect-mcp-client/stores"

/** The `journal` option for a folder or a database's socket. Only the driver that is needed is loaded. */
export const journalAt = async (store: string, place: string): Promise<Journal | string> => {
  if (store === "redis") return redisJournal(new (await import("ioredis")).Redis(place))
  if (store !== "postgres") return place
  const { Pool } = await import("pg")
  return postgresJournal(new Pool({ host: place, port: 5432, user: "postgres", max: 4 }))
}
