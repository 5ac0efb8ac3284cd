/** A record is a row, and each swap is one statement. So a pool needs no transaction, and no connection of its own. */
import { endOf, type Journal, persisting, shared, textOf } from "./steps.js"

/** A `Pool` of `pg`, or a connected `Client` that is in no transaction. */
export interface PostgresClient {
  query(text: string, values: Array<unknown>): Promise<{ readonly rows: ReadonlyArray<Record<string, unknown>> }>
}

export interface PostgresOptions {
  /** `table` or `schema.table`, with its case kept. It is made if it is missing. `mcp_journal`. */
  readonly table?: string | undefined
}

/** The SQLSTATE, if the server is what failed. */
const stateOf = (error: unknown): string | undefined =>
  error instanceof Error && "severity" in error && "code" in error ? String(error.code) : undefined

/** A lost connection, a conflict under a strict isolation level, too many connections, or a restart. */
const mayPass = (error: unknown): boolean => /^(08|40|53300|57P)/.test(stateOf(error) ?? "08")

const undefinedTable = "42P01"

/** `IF NOT EXISTS` does not see a table that another session is still making, and then fails with one of these. */
const madeMeanwhile = ["23505", "42P07", "42710"]

/** Bytes, since `text` holds no NUL, and only those characters that the database's encoding has. */
const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text)

/** For a lone `Client`, where `pg` has deprecated a query that begins during another. */
const oneAtATime = () => {
  let last: Promise<unknown> = Promise.resolve()
  return <A>(step: () => Promise<A>): Promise<A> => {
    const next = last.then(step, step)
    last = next
    return next
  }
}

/** A journal in a table of PostgreSQL. Leave `synchronous_commit` on. */
export const postgresJournal = (client: PostgresClient, options: PostgresOptions = {}): Journal => {
  if (typeof client?.query !== "function")
    throw new TypeError("postgresJournal takes a Pool or a Client of pg, and not a URL or a Promise.")
  const { table: given = "mcp_journal" } = options
  if (!/^([\w-]{1,63}\.)?[\w-]{1,63}$/.test(given))
    throw new TypeError("table must be a name or schema.name, each of up to 63 letters, digits, _ and -.")
  const table = `"${given.replace(".", '"."')}"`

  const turn = "connectionParameters" in client ? oneAtATime() : <A>(step: () => Promise<A>) => step()
  const send = async (text: string, values: Array<unknown>) =>
    (await persisting(() => turn(() => client.query(text, values)), mayPass)).rows

  const create = shared(() =>
    send(`CREATE TABLE IF NOT EXISTS ${table} (name text COLLATE "C" PRIMARY KEY, value bytea NOT NULL)`, []).catch(
      (error) => madeMeanwhile.includes(stateOf(error) ?? "") || Promise.reject(error)
    )
  )

  /** The table is made only once it is missed, so a role that may not make tables can use one that is there. */
  const query = (text: string, ...values: Array<unknown>) =>
    send(text, values).catch(async (error) => {
      if (stateOf(error) !== undefinedTable) throw error
      await create()
      return send(text, values)
    })

  const changes = async (text: string, name: string, ...texts: Array<string>) =>
    (await query(`${text} RETURNING 1`, name, ...texts.map(bytesOf))).length > 0

  const get = async (name: string) => {
    const [row] = await query(`SELECT value FROM ${table} WHERE name = $1`, name)
    return row && textOf(row.value)
  }

  const insert = `INSERT INTO ${table} AS found (name, value) VALUES ($1, $2)
    ON CONFLICT (name) DO UPDATE SET value = $2 WHERE found.value = $2`
  const update = `UPDATE ${table} SET value = $3 WHERE name = $1 AND value IN ($2, $3)`
  const remove = `DELETE FROM ${table} WHERE name = $1 AND value = $2`
  const range = `SELECT name FROM ${table} WHERE name COLLATE "C" >= $1 AND name COLLATE "C" < $2`

  return {
    get,
    swap: async (name, was, next) => {
      if (next !== undefined) return was === undefined ? changes(insert, name, next) : changes(update, name, was, next)
      return (was !== undefined && (await changes(remove, name, was))) || (await get(name)) === undefined
    },
    keys: async (prefix) => (await query(range, prefix, endOf(prefix))).map(({ name }) => textOf(name))
  }
}
