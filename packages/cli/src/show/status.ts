/** The line that moves while a command waits. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Progress } from "effect-mcp-client/Protocol"
import { textOr } from "../input/json.js"
import { isScreen, setStatus } from "../terminal/output.js"
import { oneLine } from "../terminal/text.js"

const barWidth = 24
const spinner = "|/-\\"
const tick = 125

/** Held by whoever needs the last line: the status while it draws, or a question until it is answered. */
export const screen: Effect.Semaphore = Effect.unsafeMakeSemaphore(1)

const bar = (share: number): string => {
  const filled = Math.round(share * barWidth)
  return `${"█".repeat(filled)}${"░".repeat(barWidth - filled)} ${String(Math.floor(share * 100)).padStart(3)}%`
}

const statusLine = (label: string, millis: number, latest: Partial<Progress> | undefined): string => {
  const { progress, total = 0 } = latest ?? {}
  const gauge =
    progress !== undefined && total > 0
      ? bar(Math.min(1, Math.max(0, progress / total)))
      : `${spinner[Math.floor(millis / tick) % spinner.length]}${progress === undefined ? "" : ` ${Math.round(progress * 100) / 100}`}`
  return `${gauge}  ${Math.floor(millis / 1000)}s  ${oneLine(textOr(latest?.message) || label)}`
}

/** A character beyond ASCII may be two columns wide, and a line that wraps cannot be drawn over. */
const fit = (line: string, columns: number): string => {
  let width = 0
  return [...line].filter((character) => (width += /[ -~█░]/.test(character) ? 1 : 2) < columns).join("")
}

/** Shows the wait on a terminal, unless it is short. */
export const withStatus = <A, E, R>(
  label: string,
  work: (onProgress: (progress: Partial<Progress>) => Effect.Effect<void>) => Effect.Effect<A, E, R>
): Effect.Effect<A, E, R> =>
  Effect.flatMap(Clock.currentTimeMillis, (started) => {
    let latest: Partial<Progress> | undefined
    const working = work((progress) => Effect.sync(() => void (latest = progress)))
    if (!isScreen(process.stderr)) return working
    const draw = Effect.map(Clock.currentTimeMillis, (now) =>
      setStatus(fit(statusLine(label, now - started, latest), process.stderr.columns || 80))
    )
    const drawing = screen
      .withPermits(1)(draw)
      .pipe(Effect.delay(tick), Effect.forever, Effect.delay(3 * tick))
    return Effect.ensuring(
      Effect.raceFirst(working, drawing),
      Effect.sync(() => setStatus(undefined))
    )
  })
