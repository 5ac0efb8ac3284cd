/** Journals that several machines share, on a database client of your own. It loads no Effect and no driver. */
export { type PostgresClient, postgresJournal, type PostgresOptions } from "./postgres.js"
export { type RedisClient, redisJournal, type RedisOptions } from "./redis.js"
export type { Journal } from "./steps.js"
