/**
 * Picks out what Python's SDK prints when `server/discover` fails its validation: a warning of up to 260 lines, plain
 * or wrapped by `rich`, or up to version 1.9.3 a traceback. The first line does not tell what such a report is about,
 * so its lines are held until one does. Lines that are no part of a report are never held.
 */

export interface Sorted {
  readonly text: string
  readonly aboutProbe: boolean
}

interface Report {
  readonly kind: "warning" | "traceback" | "group"
  /** Where `rich` starts each further line of the record. */
  column: number
  /** The lines so far, or nothing once the report is known to be about the probe. */
  held: Array<string> | undefined
  /** Whether the latest line was a part of it. Another thread may print in between. */
  unbroken: boolean
}

const mostHeld = 500
const heading = "Failed to validate request"
const groupLine = /^\s+(?:\||\+-)/
const groupEnd = /^\s+\+-{20,}$/
const logLevel = /\b(?:DEBUG|INFO|WARNING|ERROR|CRITICAL)\b/
const field = /^\w+Request\.\S+$|validation errors? for ClientRequest$/
const detail = /^\s+(?:.*\[type=\w+|For further information visit )/
const complaint = /input_value=['"]server\/discover/

const reportFrom = (line: string): Report | undefined => {
  const fresh = { column: Infinity, held: [], unbroken: true }
  if (/^\s+\+ Exception Group Traceback/.test(line)) return { ...fresh, kind: "group" }
  if (line.startsWith("Traceback (most recent call last)")) return { ...fresh, kind: "traceback" }
  const column = line.indexOf(heading)
  if (column === -1 && !line.endsWith("for ClientRequest")) return undefined
  // Nearer to the margin, it is not in a column of its own.
  return { ...fresh, kind: "warning", column: column > 8 ? column : Infinity }
}

const continues = ({ column, held, kind, unbroken }: Report, line: string): boolean => {
  if (kind === "group") return groupLine.test(line)
  if (field.test(line) || line.search(/\S/) >= column) return true
  if (kind === "traceback" && held) return /^\s/.test(line)
  return detail.test(line) && (unbroken || complaint.test(line))
}

const sortedAs = (aboutProbe: boolean, lines: ReadonlyArray<string>): Array<Sorted> =>
  lines.map((text) => ({ text, aboutProbe }))

export class ProbeFilter {
  private report: Report | undefined

  /** The same list for as long as one report is in doubt. */
  get held(): ReadonlyArray<string> | undefined {
    return this.report?.held
  }

  push(line: string): Array<Sorted> {
    const { report } = this
    if (report && !line.includes(heading) && continues(report, line)) return this.add(report, line)
    const next = reportFrom(line)
    if (next) {
      const released = this.release()
      this.report = next
      return [...released, ...this.add(next, line)]
    }
    if (report) report.unbroken = false
    if (report && logLevel.test(line)) report.column = Infinity
    // The first line of a traceback that is not indented names the exception, and is its last.
    const ends = report?.kind === "traceback" || (report?.kind === "warning" && logLevel.test(line))
    return [...(ends ? this.release() : []), { text: line, aboutProbe: false }]
  }

  /** Gives up on a report that is in doubt, and passes it on. */
  release(): Array<Sorted> {
    const { held } = this
    if (held) this.report = undefined
    return sortedAs(false, held ?? [])
  }

  private add(report: Report, line: string): Array<Sorted> {
    const { held } = report
    const isLast = report.kind === "group" && groupEnd.test(line)
    report.unbroken = true
    held?.push(line)
    // `rich` wraps anywhere, even within a word.
    if (held && !complaint.test(held.slice(-3).join("").replace(/\s/g, ""))) {
      return isLast || held.length >= mostHeld ? this.release() : []
    }
    report.held = undefined
    if (isLast) this.report = undefined
    return sortedAs(true, held ?? [line])
  }
}
