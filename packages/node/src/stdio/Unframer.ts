/**
 * Cuts a server's stdout into lines, also where it frames its messages as the Language Server Protocol does: with a
 * `Content-Length` header before each, and no newline after it.
 */
import { type Line, LineSplitter } from "./lines.js"
import { endOfValue } from "./MessageFinder.js"

/** On a line of its own, or straight after the message before. */
const lengthHeader = /(?<=^|[}\]])content-length: ?(\d{1,10})$/i
const longestHeader = 32
const typeHeader = /^content-type: ?application\/[\w.+-]*json/i

export class Unframer {
  private readonly splitter: LineSplitter
  /** The length that a header has given for the next message. */
  private announced: number | undefined

  constructor(limit: number) {
    this.splitter = new LineSplitter(limit)
  }

  push(chunk: Uint8Array): Array<Line> {
    const lines = this.splitter.push(chunk).flatMap((line) => this.withoutHeader(line))
    // The length is only a hint. Some servers count characters, and others merely log a header of their own traffic.
    const body = this.announced === undefined ? undefined : this.splitter.peek(this.announced, "}]")
    return body !== undefined && endOfValue(body, 0) === body.length ? [...lines, ...this.end()] : lines
  }

  end(): Array<string> {
    this.announced = undefined
    return this.splitter.end()
  }

  private withoutHeader(line: Line): Line | Array<Line> {
    if (typeof line !== "string") return line
    if (this.announced !== undefined && typeHeader.test(line)) return []
    const header = line.endsWith("}") ? null : lengthHeader.exec(line.slice(-longestHeader))
    this.announced = header ? Number(header[1]) : undefined
    return header ? line.slice(0, -header[0].length) || [] : line
  }
}
