import { CallJournal } from "effect-mcp-client"
import { connect } from "effect-mcp-client/promise"
import { postgresJournal, redisJournal } from "effect-mcp-client/stores"
import { Redis } from "ioredis"
import { Client, Pool } from "pg"
import { createClient } from "redis"

const stores = [
  redisJournal(new Redis()),
  redisJournal(createClient()),
  postgresJournal(new Pool()),
  postgresJournal(new Client())
]

export const clients = stores.map((journal) => connect("http://localhost:3001/mcp", { journal }))

export const layers = stores.map((store) => CallJournal.layer(store))

// @ts-expect-error It must be awaited first.
redisJournal(createClient().connect())

// @ts-expect-error It is another database's client.
postgresJournal(new Redis())
