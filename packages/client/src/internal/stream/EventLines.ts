/** As much of a line as tells an `id` or a `data` field from any other. */
const nameLength = "data:".length

/** Readies the text of an event stream for the parser, which has two blind spots. */
export class EventLines {
  private endedInCr = false
  /** The start of the line in hand, and the fields of the event in hand. */
  private start = ""
  private hasId = false
  private hasData = false

  prepare(text: string): string {
    return text === "" ? text : this.withDataLines(this.withLineFeeds(text))
  }

  /** The parser holds a last CR back to see whether LF follows, and on a quiet stream nothing may. */
  private withLineFeeds(text: string): string {
    const rest = this.endedInCr && text.startsWith("\n") ? text.slice(1) : text
    this.endedInCr = text.endsWith("\r")
    return rest.includes("\r") ? rest.replace(/\r\n?/g, "\n") : rest
  }

  /** The parser reports no event that lacks a `data` line, though an id alone moves the cursor. So it gets an empty one. */
  private withDataLines(text: string): string {
    let done = ""
    let copied = 0
    for (let from = 0; from < text.length;) {
      const end = text.indexOf("\n", from)
      const line = this.start + text.slice(from, Math.min(end === -1 ? text.length : end, from + nameLength))
      this.start = end === -1 ? line.slice(0, nameLength) : ""
      if (end === -1) break
      if (line === "" && this.hasId && !this.hasData) {
        done += `${text.slice(copied, from)}data:\n`
        copied = from
      }
      this.hasId = line !== "" && (this.hasId || line.startsWith("id:"))
      this.hasData = line !== "" && (this.hasData || line.startsWith("data:") || line === "data")
      from = end + 1
    }
    return done + text.slice(copied)
  }
}
