import type * as Protocol from "effect-mcp-client/Protocol"
import type * as Wire from "effect-mcp-client/Wire"
import type { Connection } from "./Connection.js"

/** One stream of the session era. It outlives its connections: the id `name:n` stands for its first n messages. */
export class EventLog {
  private readonly messages: Array<Protocol.Envelope> = []
  private connection: Connection | undefined
  private ended = false

  /** A stream without a name gives its events no ids, and keeps none. */
  constructor(private readonly name: string | undefined) {}

  get connected(): boolean {
    return this.connection?.writable ?? false
  }

  /** Starts from the present. A primer hands the client a cursor before any message. */
  open(connection: Connection, primer: boolean, headers?: Wire.Headers): void {
    this.takeOver(connection)
    const id = this.id(this.messages.length)
    connection.openEvents(headers, primer && id !== undefined ? `id: ${id}\ndata: \n\n` : "")
  }

  resume(connection: Connection, seen: number): void {
    this.takeOver(connection)
    connection.openEvents()
    this.messages.slice(seen).forEach((message, index) => connection.event(message, this.id(seen + index + 1)))
    if (this.ended) connection.end()
  }

  send(message: Protocol.Envelope): void {
    if (this.name !== undefined) this.messages.push(message)
    this.connection?.event(message, this.id(this.messages.length))
  }

  end(): void {
    this.ended = true
    this.connection?.end()
  }

  private takeOver(connection: Connection): void {
    this.connection?.end()
    this.connection = connection
  }

  private id(count: number): string | undefined {
    return this.name === undefined ? undefined : `${this.name}:${count}`
  }
}
