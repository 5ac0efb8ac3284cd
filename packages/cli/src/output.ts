/** The only way to the terminal. Every string is made inert here; colour comes from `Styled` alone. */
import * as Effect from "effect/Effect"
import { inert } from "./text.js"

const codes = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const

export interface Styled {
  readonly style: keyof typeof codes
  readonly text: string
}

/** A line, or several: plain, or in parts. */
export type Line = string | ReadonlyArray<string | Styled>

export const styled = (style: Styled["style"], text: string): Styled => ({ style, text })

/** Whether the cursor can be moved about on it. */
export const isScreen = (stream: NodeJS.WriteStream): boolean => stream.isTTY === true && process.env.TERM !== "dumb"

export const render = (line: Line, stream: NodeJS.WriteStream): string => {
  if (typeof line === "string") return inert(line)
  const colour = isScreen(stream) && !process.env.NO_COLOR
  const paint = ({ style, text }: Styled) => (colour ? `\x1b[${codes[style]}m${inert(text)}\x1b[0m` : inert(text))
  return line.map((part) => (typeof part === "string" ? inert(part) : paint(part))).join("")
}

/** Ends once the system has the data, so that exiting loses none of it. */
export const write = (stream: NodeJS.WriteStream, data: string | Uint8Array): Effect.Effect<void> =>
  Effect.async((resume) => void stream.write(data, () => resume(Effect.void)))

const writeLines = (stream: NodeJS.WriteStream, lines: ReadonlyArray<Line>): Effect.Effect<void> =>
  Effect.suspend(() => write(stream, lines.map((line) => `${render(line, stream)}\n`).join("")))

/** Results go to standard output. */
export const print = (lines: ReadonlyArray<Line>): Effect.Effect<void> => writeLines(process.stdout, lines)

export const printJson = (value: unknown): Effect.Effect<void> => print([JSON.stringify(value, undefined, 2)])

/** Everything else goes to standard error. */
export const note = (...lines: ReadonlyArray<Line>): Effect.Effect<void> => writeLines(process.stderr, lines)
