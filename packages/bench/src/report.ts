/** Samples as a table and as a chart. */
import { type Client, clients, peers, type Row } from "./scenarios.js"

export interface Result extends Row {
  readonly samples: ReadonlyMap<Client, ReadonlyArray<number>>
}

const median = (samples: ReadonlyArray<number>): number => {
  const sorted = samples.toSorted((a, b) => a - b)
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2
}

const bestPeer = ({ samples }: Result): Client | undefined =>
  peers
    .filter((peer) => samples.has(peer))
    .sort((a, b) => median(samples.get(a) ?? []) - median(samples.get(b) ?? []))[0]

/** The best peer's median over the facade's; `undefined` where no peer was measured. */
const ratioOf = (result: Result): number | undefined => {
  const peer = bestPeer(result)
  return peer && median(result.samples.get(peer) ?? []) / median(result.samples.get("facade") ?? [])
}

export const fallsShort = (result: Result): boolean =>
  (ratioOf(result) ?? Infinity) < (result.must ?? 0) ||
  median(result.samples.get("facade") ?? []) > (result.most ?? Infinity)

const cell = (samples: ReadonlyArray<number> | undefined): string => {
  if (!samples) return ""
  const middle = median(samples)
  const spread = Math.round(((Math.max(...samples) - Math.min(...samples)) / 2 / middle) * 100)
  return `${middle.toFixed(middle < 20 ? 1 : 0)}${samples.length > 1 ? ` ±${spread}%` : ""}`
}

const columns: ReadonlyArray<Client> = ["facade", "effect", "v4", "official", "aiSdk", "effect4", "mcpRemote", "undici"]

const line = (cells: ReadonlyArray<string>) => `| ${cells.join(" | ")} |`

export const heading: string = [
  line(["Measure", ...columns.map((client) => clients[client]), "Best peer ÷ facade", "Must reach"]),
  line(["---", ...columns.map(() => "--:"), "--:", "--:"])
].join("\n")

export const rowOf = (result: Result): string => {
  const ratio = ratioOf(result)
  const target = result.most ? `${result.most} or less` : ratio && result.must ? `${result.must}x` : ""
  return line([
    result.label,
    ...columns.map((client) => cell(result.samples.get(client))),
    ratio ? `${ratio.toFixed(1)}x` : "",
    fallsShort(result) ? `${target} (short)` : target
  ])
}

/** One bar for each row that has a peer: how many times less the facade needs. */
export const chartOf = (results: ReadonlyArray<Result>): string => {
  const bars = results.flatMap((result) => {
    const ratio = ratioOf(result)
    return ratio ? [{ label: result.label.replace(/ \(.*\)$/, ""), ratio }] : []
  })
  const [left, step, top] = [300, 22, 44]
  const unit = 380 / Math.max(...bars.map(({ ratio }) => ratio))
  const height = top + bars.length * step + 26
  const drawn = bars.flatMap(({ label, ratio }, n) => {
    const y = top + n * step
    return [
      `<text x="${left - 8}" y="${y + 12}" text-anchor="end">${label}</text>`,
      `<rect x="${left}" y="${y}" width="${(ratio * unit).toFixed(1)}" height="15" fill="${ratio < 1 ? "#c2410c" : "#2563eb"}"/>`,
      `<text x="${(left + Math.max(ratio, 1) * unit + 6).toFixed(1)}" y="${y + 12}">${ratio.toFixed(1)}x</text>`
    ]
  })
  const level = (left + unit).toFixed(1)
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="740" height="${height}" font-family="sans-serif" font-size="12">`,
    `<rect width="100%" height="100%" fill="white"/>`,
    `<text x="16" y="26" font-size="15" font-weight="bold">The best peer's cost divided by the facade's (longer is better)</text>`,
    ...drawn,
    `<path d="M${level} ${top - 6}V${height - 24}" stroke="#111" stroke-dasharray="3"/>`,
    `<text x="${level}" y="${height - 10}" text-anchor="middle">level</text>`,
    "</svg>\n"
  ].join("\n")
}
